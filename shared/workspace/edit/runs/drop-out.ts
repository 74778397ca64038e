import type { CodeSchedule } from '../../../code/code-schedule';
import { isExtraRun } from '../../../code/read/copies';
import { gateInTemplate, ungateInTemplate } from '../../../code/write/drop-out-template';
import { gateInTerraform, ungateInTerraform } from '../../../code/write/drop-out-terraform';
import { finishOf } from '../../../schedule/azure-values';
import { differences } from '../../../schedule/fields/compare';
import { startInstantOf } from '../../../schedule/rule-runs';
import { timingOf } from '../../../schedule/timing';
import { sameJson } from '../../../support/json';
import { UserError } from '../../../support/user-error';
import { startLeadMinutes } from '../../../syntax/arm/own-functions';
import { minuteMs } from '../../../time/calendar';
import { noLongerThere, type EditSession } from '../session';

// Azure refuses to create or change an extra run that is over, so its code leaves it out from then on.

/** A count is part of the address, and so of the key. The name stays. */
function namesake(session: EditSession, code: CodeSchedule): CodeSchedule {
  const isSame = ({ schedule, azure }: CodeSchedule): boolean =>
    schedule.name === code.schedule.name && sameJson(azure, code.azure);
  const found = session.beside(code).find(isSame);
  if (found) return found;
  throw noLongerThere();
}

/** Gives the copy as it is afterwards. Where its code has no place for that, it says what to do instead. */
export function dropOutWhenOver(session: EditSession, copy: CodeSchedule): CodeSchedule {
  const { schedule, root, attached } = session.current(copy);
  const timing = timingOf(schedule);
  if (schedule.dropsOut || !timing || !isExtraRun(copy)) return session.current(copy);
  const finish = finishOf({ kind: schedule.kind, timing });
  // Each deployment of a template sends the start again.
  const lastDeployment =
    schedule.kind === 'update-manager' ? finish : startInstantOf(timing) - startLeadMinutes * minuteMs;
  const failure = session.attempt(() => {
    session.change(copy, (revision) =>
      root.language === 'arm' ? gateInTemplate(revision, lastDeployment) : gateInTerraform(revision, finish),
    );
    const gated = namesake(session, copy);
    const isIntact =
      differences(schedule, gated.schedule).length === 0 && gated.attached.length === attached.length;
    if (!gated.schedule.dropsOut || !isIntact)
      throw new UserError(
        `Remove ${schedule.name} once it is over, since Azure then refuses to create or change it. check reports it, and check --fix removes it.`,
      );
    session.touch([gated]);
  });
  if (failure) session.note(failure.message);
  return namesake(session, copy);
}

/** Gives a schedule as plain code again, which can be edited, copied and removed. */
export function withoutDropOut(session: EditSession, code: CodeSchedule): CodeSchedule {
  const current = session.current(code);
  if (!isExtraRun(current) || !current.schedule.dropsOut) return current;
  session.change(code, code.root.language === 'arm' ? ungateInTemplate : ungateInTerraform);
  return namesake(session, current);
}
