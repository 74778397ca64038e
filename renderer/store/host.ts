import { create } from 'zustand';
import type { Bridge } from '../../shared/api/bridge';
import { hostEvent, operations, reply } from '../../shared/api/operations';
import type { HostEvent, Input, OperationName, Output } from '../../shared/api/operations';
import { UserError } from '../../shared/support/user-error';

declare global {
  interface Window {
    /** Set by Electron's preload script. */
    readonly patchwindow?: Bridge;
  }
}

export const useConnection = create<{ readonly isLost: boolean }>(() => ({ isLost: false }));

/** The page's own query holds the token. */
const loopback: Bridge = {
  send: async (request) => {
    const response = await fetch(`/api${location.search}`, {
      method: 'POST',
      body: JSON.stringify(request),
    }).catch(() => null);
    // A server that was started again on the same port has another token.
    useConnection.setState({ isLost: response === null || response.status === 403 });
    if (!response?.ok) throw new UserError('`patchwindow open` no longer answers. Is it still running?');
    return response.json();
  },
  listen: (listener) => {
    const events = new EventSource(`/events${location.search}`);
    events.addEventListener('message', ({ data }) => listener(JSON.parse(String(data))));
  },
};

const bridge = (): Bridge => window.patchwindow ?? loopback;

export async function ask<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const answer = reply.parse(await bridge().send({ operation, input }));
  if (!answer.ok) throw new UserError(answer.message, answer.place);
  return operations[operation].output.parse(answer.output);
}

export function onHostEvent(listener: (event: HostEvent) => void): void {
  bridge().listen((event) => listener(hostEvent.parse(event)));
}
