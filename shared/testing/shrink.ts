/** Drops ever smaller runs of steps for as long as what is left still fails. */
export function shrink<Step>(steps: Step[], fails: (steps: Step[]) => boolean): Step[] {
  let shortest = steps;
  for (let before = Infinity; shortest.length < before;) {
    before = shortest.length;
    // Runs of 2 and 3 are always tried: a move often goes only together with the replies to it.
    for (let size = before; size > 0; size = size > 4 ? Math.ceil(size / 2) : size - 1) {
      for (let from = 0; from < shortest.length;) {
        const shorter = shortest.toSpliced(from, size);
        if (fails(shorter)) shortest = shorter;
        else from += size > 4 ? size : 1;
      }
    }
  }
  return shortest;
}
