// Work whose answer counts only until the visitor asks for something else.

/** Later work has taken this work's place, so there is nothing to show or to report. */
export class Superseded extends Error {}

/** Waits for one step of the work. Throws `Superseded` if other work has begun, however the step ends. */
export type Wait = <T>(step: Promise<T>) => Promise<T>;

export class Latest {
  private begun = 0;

  begin(): Wait {
    const own = (this.begun += 1);
    return (step) =>
      step.finally(() => {
        if (own !== this.begun) throw new Superseded();
      });
  }
}

/** The loading of whatever the visitor chose last: a graph, a file, an example or an address. */
export const loading = new Latest();
