import { setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { freeName } from '../../project/templates';
import { longestName, maintenanceNamePattern, plainName } from '../../schedule/azure-names';
import { valueOf } from '../../schedule/field';
import { groupBy } from '../../support/collections';
import { quoted } from '../../support/words';
import type { Report, CheckRule, ScheduleContext } from '../rule';

const maintenanceNames = {
  pattern: maintenanceNamePattern,
  advice: 'Use letters, digits, hyphens, underscores and inner full stops.',
};
const automationNames = {
  pattern: /^[^<>*%&:\\?.+/\p{Cc}]{1,128}(?<!\s)$/u,
  advice: 'Use up to 128 characters, without < > * % & : \\ ? . + / or a space at the end.',
};

function* checkName({ schedule: { name, kind, origin }, service }: ScheduleContext): Generator<Report> {
  const { pattern, advice } = kind === 'update-manager' ? maintenanceNames : automationNames;
  if (pattern.test(name)) return;
  const place = within(origin, 'name');
  const plain = plainName(name);
  yield {
    origin: place,
    message: name
      ? `${service.label} would refuse the name ${quoted(name)}. ${advice}`
      : 'Give the schedule a name.',
    fixes: plain ? [setTo(`Use ${plain}`, place, plain)] : [],
  };
}

export const nameInvalid: CheckRule = {
  code: 'name-invalid',
  severity: 'error',
  summary: "The service would refuse the schedule's name, or another schedule has it.",
  checkSchedule: (context) => (context.schedule.origin.kind === 'project' ? checkName(context) : []),
  // A schedule whose name is unknown goes by its address, which Azure never sees.
  checkCode: ({ unknowns }, context) => (unknowns.has('name') ? [] : checkName(context)),
  *checkProject({ project: { azure, schedules } }) {
    const names = schedules.map(({ name }) => name);
    // The file does not show which of them had the name first.
    const sharing = [...groupBy(schedules, ({ name }) => name.toLowerCase()).values()];
    for (const { name, origin } of sharing.filter(({ length }) => length > 1).flat()) {
      const place = within(origin, 'name');
      const free = freeName(name, names);
      const message = `Another schedule is named ${quoted(name)}, and Azure ignores letter case. Rename the newer one, because renaming a deployed schedule replaces it.`;
      yield { origin: place, message, fixes: [setTo(`Rename this one to ${free}`, place, free)] };
    }
    const room = longestName('update-manager', valueOf(azure.resourceGroup));
    for (const { name, kind, origin } of schedules) {
      if (kind !== 'update-manager' || name.length <= room || name.length > longestName(kind)) continue;
      const message = `With the resource group's, the name must stay under 128 characters. Shorten it to ${room}.`;
      yield { origin: within(origin, 'name'), message };
    }
  },
};
