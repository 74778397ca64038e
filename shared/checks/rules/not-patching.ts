import type { CodeSchedules } from '../../code/code-schedules';
import { ownPlace } from '../../code/dialects/field-reader';
import { lastSegmentOf } from '../../code/dialects/ids';
import { assignedMachineOf } from '../../code/dialects/machines';
import type { ResourceInstance } from '../../code/resource-instance';
import { Unknown } from '../../evaluate/datum';
import { masked } from '../../evaluate/datum-paths';
import { parseMachineId } from '../../schedule/azure-names';
import { unique } from '../../support/collections';
import { listFirstFew } from '../../support/words';
import type { CheckRule, Report } from '../rule';

/** The address or the ID of an assignment's machine. A dynamic scope has none. */
function machineOf(link: ResourceInstance): string | undefined {
  const id = assignedMachineOf(link);
  if (id instanceof Unknown) return !id.parts && id.cause.kind === 'reference' ? id.cause.address : undefined;
  return parseMachineId(masked(id))?.id.toLowerCase();
}

const whatIsAssignedBy = (link: ResourceInstance): string =>
  lastSegmentOf(machineOf(link) ?? '') || `the machines that ${link.address} assigns`;

function* reportsOn({ leftOut, schedules }: CodeSchedules): Generator<Report> {
  if (leftOut.length === 0) return;
  // A machine may rightly have one configuration for its host and another for its updates.
  const patched = new Set(
    schedules.flatMap(({ attached }) => attached.flatMap(({ resource }) => machineOf(resource) ?? [])),
  );
  for (const { message, place, links } of leftOut) {
    const idle = links.filter((link) => !patched.has(machineOf(link) ?? ''));
    const [first] = idle;
    if (!first) yield { message, origin: { kind: 'code', ...place } };
    else
      yield {
        severity: 'warning',
        origin: { kind: 'code', ...ownPlace(first.placeOf([]), first) },
        message: `${message} It never patches ${listFirstFew(unique(idle.map(whatIsAssignedBy)))}. If it is meant to, give it the scope InGuestPatch.`,
      };
  }
}

export const notPatching: CheckRule = {
  code: 'not-patching',
  severity: 'info',
  summary:
    'A maintenance configuration is for something other than guest patching, so it patches no machine.',
  checkCodeSchedules: reportsOn,
};
