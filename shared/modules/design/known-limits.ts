import {
  operatingSystems,
  resourceTypes,
  services,
  tagOperators,
  updateManagerPatching,
} from '../../schedule/services';
import { weekdays } from '../../time/calendar';
import type { Operation } from '../tree/editor';
import { addTo, declared } from './blocks';
import { printBlocks } from './code';
import { attributeNamesOf, subjectsOf } from './edit-validations';
import { subjectInWords, validationBlock, type Test } from './validation';

// A provider's schema says nothing of allowed values, and azurerm passes several of these on unchecked.

interface Limit {
  readonly test: Test;
  /** Ends "The duration must …", where the test's own words would not help. */
  readonly demand?: string;
}

/** By the dotted path of an argument. */
type Limits = Readonly<Record<string, Limit>>;

const oneOf = (values: readonly (string | number)[]): Limit => ({ test: { kind: 'oneOf', values } });
const like = (pattern: string, demand: string): Limit => ({
  test: { kind: 'pattern', pattern: `^(${pattern})$` },
  demand,
});

const localTime = like('[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}', 'be written like 2027-01-16 22:00');
const kbNumber = like('(KB)?[0-9]+', 'be a KB number, such as 5034439');
const { classifications, reboots } = updateManagerPatching;

const anyScope: Limits = {
  scope: oneOf(['Extension', 'Host', 'InGuestPatch', 'OSImage', 'SQLDB', 'SQLManagedInstance']),
  visibility: oneOf(['Custom']),
  in_guest_user_patch_mode: oneOf(['User', 'Platform']),
  'window.start_date_time': localTime,
  'window.expiration_date_time': localTime,
  'window.duration': like('([01][0-9]|2[0-3]):[0-5][0-9]', 'be hours and minutes, such as 03:00'),
  'install_patches.reboot': oneOf(reboots),
  'install_patches.windows.classifications_to_include': oneOf(classifications.Windows),
  'install_patches.windows.kb_numbers_to_include': kbNumber,
  'install_patches.windows.kb_numbers_to_exclude': kbNumber,
  'install_patches.linux.classifications_to_include': oneOf(classifications.Linux),
};

const [day, monthDay] = ['(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day', 'day(-1|[1-9]|[12][0-9]|3[01])'];
const guestPatching: Limits = {
  ...anyScope,
  'window.duration': like(
    '01:[3-5][0-9]|02:[0-5][0-9]|03:([0-4][0-9]|5[0-5])|04:00',
    'be from 01:30 to 03:55, or 04:00',
  ),
  'window.recur_every': like(
    `([6-9]|[12][0-9]|3[0-5])Hours|([1-9]|[12][0-9]|3[0-5])?(Days?|Weeks?( ${day}(,${day})*)?|Months? (${monthDay}(,${monthDay})*|(First|Second|Third|Fourth|Last) ${day}( Offset-?[0-6])?))`,
    'be like 6Hours, 2Days, Week Sunday, Month day1,day-1 or Month Second Tuesday Offset4, with an interval of at most 35',
  ),
};

const byType = new Map<string, Limits>([
  ['azurerm_maintenance_configuration', anyScope],
  [
    'azurerm_maintenance_assignment_dynamic_scope',
    {
      'filter.os_types': oneOf(operatingSystems),
      'filter.resource_types': oneOf(Object.values(resourceTypes)),
      'filter.tag_filter': oneOf(tagOperators),
    },
  ],
  [
    'azurerm_automation_schedule',
    {
      frequency: oneOf(['OneTime', 'Hour', 'Day', 'Week', 'Month']),
      interval: { test: { kind: 'range', ...services.automation.interval } },
      week_days: oneOf(weekdays),
      month_days: {
        test: { kind: 'oneOf', values: [-1, ...Array.from({ length: 31 }, (_, index) => index + 1)] },
        demand: 'be from 1 to 31, or -1 for the last day',
      },
      'monthly_occurrence.day': oneOf(weekdays),
      'monthly_occurrence.occurrence': oneOf(services.automation.weeks),
    },
  ],
]);

/** An argument of a resource, and the part of a variable that fills it. Both are paths of names. */
export interface Feed {
  readonly type: string;
  /** A window for the host or an image has other limits than one that installs patches. */
  readonly installsPatches: boolean;
  readonly argument: readonly string[];
  readonly variable: string;
  readonly part: readonly string[];
}

/** Adds a validation for each value in the argument whose limits are known. */
export function addKnownLimits(
  folder: string,
  { type, installsPatches, argument, variable, part }: Feed,
): Operation {
  return (editor) => {
    const limits = installsPatches && byType.get(type) === anyScope ? guestPatching : byType.get(type);
    if (!limits) return;
    const current = () => declared(editor.module(folder).variables, variable);
    for (const subject of subjectsOf(current())) {
      const names = attributeNamesOf(subject);
      const isInside = part.every((name, depth) => names[depth] === name);
      const limit = isInside ? limits[[...argument, ...names.slice(part.length)].join('.')] : undefined;
      if (!limit || !subject.tests.includes(limit.test.kind)) continue;
      const message = limit.demand && `${subjectInWords(subject.subject)} must ${limit.demand}.`;
      addTo(
        current(),
        printBlocks(validationBlock(variable, { ...subject, test: limit.test }, message)),
      )(editor);
    }
  };
}
