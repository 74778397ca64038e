import type { DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject, isSet } from '../../evaluate/datum-paths';

/** A runbook that a schedule starts before or after patching. */
export interface Task {
  readonly when: 'pre' | 'post';
  /** Undefined if it cannot be worked out. */
  readonly runbook: string | undefined;
  /** Their names alone, since a value may be a secret. */
  readonly parameters: readonly string[];
  readonly sentence: string;
}

export function tasksOf(body: DatumObject): Task[] {
  return (['pre', 'post'] as const).flatMap((when) => {
    const paths = [
      [`${when}_task`],
      ['properties', 'tasks', `${when}Task`],
      ['properties', 'installPatches', 'tasks', `${when}Tasks`],
    ];
    const written = paths
      .map((path) => datumAt(body, path))
      .flatMap((each) => (isDatumList(each) ? each : [each]));
    return written.filter(isSet).map((task): Task => {
      const [source, parameters] = [datumAt(task, ['source']), datumAt(task, ['parameters'])];
      const runbook = (typeof source === 'string' && source.trim()) || undefined;
      const time = when === 'pre' ? 'before' : 'after';
      return {
        when,
        runbook,
        parameters: Object.keys(isDatumObject(parameters) ? parameters : {}),
        sentence: `It runs a task ${time} patching${runbook ? `, the runbook ${runbook}` : ''}.`,
      };
    });
  });
}
