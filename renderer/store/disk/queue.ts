let queue: Promise<unknown> = Promise.resolve();

/** One read or write at a time, or our own save could be taken for an outside change. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}
