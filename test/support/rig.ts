import { onTestFinished } from 'vitest';
import { scratch } from './scratch';
import { startRig } from './terraform';

/** A Terraform rig that stops when the running test ends. */
export async function rigForTest() {
  const rig = await startRig(scratch());
  onTestFinished(rig.close);
  return rig;
}
