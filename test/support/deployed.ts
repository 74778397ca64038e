import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { withAzapiStandIn } from './azapi-stand-in';
import { exportInto } from './export';
import { readFiles, writeFiles } from './folders';
import { rigForTest } from './rig';
import { scratch } from './scratch';

/** Terraform's clock cannot be set, so its two clock functions are moved on in the code that is run. */
function withClocks(code, clocks) {
  return code.replaceAll(
    /\b(plan)?timestamp\(\)/g,
    (call, isPlan) => `timeadd(${call}, "${Math.round((isPlan ? clocks.plan : clocks.apply) / 1000)}s")`,
  );
}

/**
 * A project through its life: real exports to one folder, run by a real tool against the mock at any date.
 * The code that is run differs from the export only in its clock functions, and in azapi's stand-in.
 */
export async function deployed(tool, format = 'terraform') {
  const rig = await rigForTest();
  const [exported, folder] = [scratch(), scratch()];
  const clocks = { plan: 0, apply: 0 };
  const runnable = format === 'azapi' ? withAzapiStandIn : (code) => code;
  let copied = [];

  async function attempt(...args) {
    const files = Object.entries(readFiles(exported)).filter(([path]) => path.endsWith('.tf'));
    for (const path of copied) rmSync(join(folder, path));
    writeFiles(folder, new Map(files.map(([path, code]) => [path, withClocks(runnable(code), clocks)])));
    copied = files.map(([path]) => path);
    await rig.run(folder, tool, existsSync(join(folder, '.terraform')) ? 'get' : 'init');
    rig.writes.length = 0;
    return rig.attempt(folder, tool, ...args);
  }

  return {
    ...rig,
    exported,
    folder,
    attempt,

    /** `appliedAt` is for a saved plan that waits. */
    travelTo(time, appliedAt = time) {
      clocks.plan = Date.parse(time) - Date.now();
      clocks.apply = Date.parse(appliedAt) - Date.now();
      rig.clock.aheadMs = clocks.apply;
    },

    /** Gives the export's notices. */
    export: async (file) => (await exportInto(exported, file, { format }, Date.now() + clocks.plan)).notices,

    async apply(...args) {
      const { status, output } = await attempt('apply', '-auto-approve', ...args);
      if (status !== 0) throw new Error(output);
      return output;
    },

    /** 'empty' for a plan with no change and no warning, and else what the tool printed. */
    async plan(...args) {
      const { status, output } = await attempt('plan', '-detailed-exitcode', ...args);
      return status === 0 && !output.includes('Warning') ? 'empty' : output;
    },

    /** What the last command wrote, in order, such as "PUT schedules/job". A link's GUID is left out. */
    written: () =>
      rig.writes.map(
        ({ method, id }) =>
          `${method} ${id
            .split('/')
            .slice(-2)
            .join('/')
            .replace(/\/[\da-f-]{36}$/, '')}`,
      ),

    /** What Azure holds under the IDs that match. */
    held: (pattern) => [...rig.store].filter(([key]) => pattern.test(key)).map(([, resource]) => resource),
  };
}
