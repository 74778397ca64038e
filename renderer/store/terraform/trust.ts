import { create } from 'zustand';
import type { Input, OperationName, Output } from '../../../shared/api/operations';
import { UserError } from '../../../shared/support/user-error';
import { ask } from '../host';

interface TrustState {
  /** As the host last said. It decides for itself at each run. */
  readonly isTrusted: boolean;
  /** Set while the user is being asked. */
  readonly answer: ((isAllowed: boolean) => void) | null;
}

export const useTrust = create<TrustState>(() => ({ isTrusted: false, answer: null }));

export async function readTrust(): Promise<boolean> {
  const isTrusted = await ask('trust.get', null);
  useTrust.setState({ isTrusted });
  return isTrusted;
}

export async function setTrust(isTrusted: boolean): Promise<void> {
  await ask('trust.set', isTrusted);
  useTrust.setState({ isTrusted });
}

/** Whether Terraform and Bicep may run in this folder. It asks the user unless they have allowed it before. */
export async function obtainTrust(): Promise<boolean> {
  if (await readTrust()) return true;
  const isAllowed = await new Promise<boolean>((answer) => useTrust.setState({ answer }));
  useTrust.setState({ answer: null });
  if (isAllowed) await setTrust(true);
  return isAllowed;
}

/** `ask`, for an operation that runs the folder's code. */
export async function askIfTrusted<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  if (!(await obtainTrust())) throw new UserError('Nothing was run, because you did not trust this folder.');
  return ask(operation, input);
}
