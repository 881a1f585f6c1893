import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findProgram, lacks } from './programs.js';
import { temporaryFolder } from './server.js';

const openssl = findProgram(['openssl']);

export const noOpenssl = lacks(openssl, 'install OpenSSL (apt-get install openssl)');

/** The files of a self-signed certificate for a name such as "DNS:localhost" or "IP:127.0.0.1". */
export function makeCertificate(name) {
  const cwd = temporaryFolder();
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=${name}`;
  execFileSync(openssl, request.split(' '), { cwd, stdio: 'pipe' });
  return { key: join(cwd, 'key'), cert: join(cwd, 'cert') };
}
