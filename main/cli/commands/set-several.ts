import { sameIgnoringCase } from '../../../shared/support/spelling';
import { UserError } from '../../../shared/support/user-error';
import { quoted } from '../../../shared/support/words';
import { fitsPattern } from '../../../shared/workspace/edit/choose';
import { planSeveral, verdictWords } from '../../../shared/workspace/edit/several';
import { pathFrom } from '../read-source';
import { type LoadedSource } from '../source';
import { print, printError, refuse } from '../terminal';
import { writingsOf } from '../writings';
import { candidateOf, conclude, explain, type SetFlags } from './set-plan';

export async function setSeveral(
  loaded: LoadedSource,
  pattern: string,
  assignments: readonly string[],
  flags: SetFlags,
): Promise<void> {
  if (assignments.length === 0 || flags.remove || flags.copyAs !== undefined)
    throw new UserError('Several schedules take only FIELD=VALUE, such as windows.exclude+=5034439.');
  const { ring, now = Date.now() } = flags;
  const [own] = loaded.projects;
  const path = own ? pathFrom(loaded.folder, own.path) : '';
  const chosen = loaded.programme.members.filter(
    ({ schedule, code }) =>
      fitsPattern(
        pattern,
        code ? candidateOf(loaded, code) : { name: schedule.name, root: pathFrom(loaded.base, path) },
      ) &&
      (ring === undefined || sameIgnoringCase(ring, schedule.ring ?? '')),
  );
  if (chosen.length === 0)
    throw new UserError(
      `No schedule${ring === undefined ? '' : ` of the ring ${quoted(ring)}`} matches ${quoted(pattern)}.`,
    );

  const writings = writingsOf(loaded);
  const plan = planSeveral(writings, chosen, assignments, now);
  const refused = plan.verdicts.filter(({ state }) => state === 'refused');
  for (const each of refused) printError(`${each.member.schedule.name}: ${explain(each, loaded)}`);
  if (refused.length > 0) return refuse('Nothing was changed.');
  for (const { member, state, reason } of plan.verdicts)
    print(`${member.schedule.name}: ${[verdictWords[state], reason].filter(Boolean).join('. ')}`);
  print('');
  if (plan.verdicts.every(({ state }) => state === 'passed')) return print('Nothing was changed.');
  await conclude(plan, writings, loaded, flags);
}
