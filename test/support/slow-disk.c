// Slows or stalls a process's syncs, through LD_PRELOAD. See slow-disk.ts.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void wait_for_disk(void) {
  const char *ms = getenv("SLOW_DISK_MS");
  const char *stall = getenv("SLOW_DISK_STALL");
  if (ms && atoi(ms) > 0) usleep(atoi(ms) * 1000);

  // The disk stalls while this file exists, and each sync that waits adds a byte to it.
  int file = stall ? open(stall, O_WRONLY | O_APPEND) : -1;
  if (file < 0) return;
  if (write(file, ".", 1) != 1) abort();
  close(file);
  while (access(stall, F_OK) == 0) usleep(2000);
}

int fsync(int file) {
  wait_for_disk();
  return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
  wait_for_disk();
  return syscall(SYS_fdatasync, file);
}
