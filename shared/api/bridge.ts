/** How the page reaches its host. Nothing that crosses it is trusted until it has been parsed. */
export interface Bridge {
  readonly send: (request: unknown) => Promise<unknown>;
  readonly listen: (listener: (event: unknown) => void) => void;
}

export const channels = { request: 'patchwindow:request', event: 'patchwindow:event' } as const;
