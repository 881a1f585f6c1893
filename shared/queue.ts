/** Runs tasks one at a time, in order. With nothing ahead of it, a task starts at once. */
export class Queue {
  #end: Promise<void> | null = null;
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Settles when the tasks so far are done, or is `null` if they are. */
  get end(): Promise<void> | null {
    return this.#end;
  }

  /** The task must not add to its own queue before its first `await`. */
  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#end ? this.#end.then(task) : task();
    this.#length++;
    this.#end = result.then(this.#done, this.#done);
    return result;
  }

  async drained(): Promise<void> {
    while (this.#end) await this.#end;
  }

  readonly #done = (): void => {
    if (--this.#length === 0) this.#end = null;
  };
}
