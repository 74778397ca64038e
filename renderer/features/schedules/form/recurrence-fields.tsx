import { useState, type ReactElement } from 'react';
import { inProject } from '../../../../shared/diagnostics/origin';
import { weekdayNamed } from '../../../../shared/project/read/recurrence';
import { knownKeys, type RecurrenceEntry } from '../../../../shared/project/schema';
import { afterPatchTuesday } from '../../../../shared/project/templates';
import { recurrenceKinds } from '../../../../shared/schedule/recurrence';
import { weekName } from '../../../../shared/schedule/sentence';
import { services, type Service } from '../../../../shared/schedule/services';
import { formatPath, type JsonObject, type JsonPath } from '../../../../shared/support/json';
import { matchSpelling } from '../../../../shared/support/spelling';
import { capitalised } from '../../../../shared/support/words';
import { modulo, weekdays } from '../../../../shared/time/calendar';
import { Chips, choicesOf, Dropdown, toggled, type Choice } from '../../../components/choices';
import { useCodeField } from '../../../components/code-field';
import { FormRow, useReveal } from '../../../components/field';
import { FindingNotes, useFindingsAt } from '../../../components/findings';
import { NumberInput } from '../../../components/number-input';
import { edit, setValue, typeValue } from '../../../store/edit/values';
import { shelfOf } from '../../../store/views/shelf';
import type { FormProps } from './props';

type Mode = 'patchTuesday' | (typeof recurrenceKinds)[number];

const modes: readonly Choice<Mode>[] = [
  { value: 'patchTuesday', label: 'After Patch Tuesday' },
  { value: 'monthWeekday', label: 'Monthly, on a weekday' },
  { value: 'monthDays', label: 'Monthly, on dates' },
  { value: 'weekly', label: 'Weekly' },
  { value: 'daily', label: 'Daily' },
  { value: 'hourly', label: 'Hourly' },
  { value: 'once', label: 'Once' },
];
const units = { hourly: 'hour', daily: 'day', weekly: 'week', monthDays: 'month', monthWeekday: 'month' };
const weekdayChips = weekdays.map((day) => ({ value: day, label: day.slice(0, 3), fullLabel: day }));
const dateChips = [
  ...Array.from({ length: 31 }, (_, index) => ({ value: index + 1, label: String(index + 1) })),
  { value: -1, label: 'Last day' },
];

function firstRuleOf(mode: Mode, service: Service): JsonObject {
  return {
    patchTuesday: afterPatchTuesday(service.maxOffsetDays > 0 ? 4 : 7),
    monthWeekday: { kind: mode, interval: 1, week: 3, weekday: 'Saturday' },
    monthDays: { kind: mode, interval: 1, days: [15] },
    weekly: { kind: mode, interval: 1, weekdays: ['Saturday'] },
    daily: { kind: mode, interval: 1 },
    hourly: { kind: mode, interval: 12 },
    once: { kind: mode },
  }[mode];
}

interface RuleProps {
  readonly rule: RecurrenceEntry;
  readonly service: Service;
  readonly path: JsonPath;
}

function PatchTuesdayRow({ rule: { offsetDays = 0 }, service, path }: RuleProps): ReactElement {
  const weekday = weekdays[modulo(weekdays.indexOf('Tuesday') + offsetDays, 7)];
  return (
    <FormRow label="Day">
      <div className="row wrap">
        <span>Patch Tuesday +</span>
        <NumberInput
          label="Days after Patch Tuesday"
          unit="days"
          value={offsetDays}
          min={0}
          max={14 + service.maxOffsetDays}
          step={service.maxOffsetDays > 0 ? 1 : 7}
          onChange={(days) => typeValue([...path, 'offsetDays'], days)}
        />
        {weekday && <span className="muted">always a {weekday}</span>}
      </div>
    </FormRow>
  );
}

function MonthWeekdayRows({ rule, service, path }: RuleProps): ReactElement {
  const limit = service.maxOffsetDays;
  const weeks = service.weeks.map((week) => ({ value: week, label: capitalised(weekName(week)) }));
  return (
    <>
      <FormRow label="Day">
        <div className="row">
          <Dropdown
            label="Week of the month"
            choices={weeks}
            value={rule.week}
            onChange={(week) => setValue([...path, 'week'], week)}
          />
          <Dropdown
            label="Weekday"
            choices={choicesOf(weekdays)}
            value={weekdayNamed(rule.weekday ?? '')}
            onChange={(day) => setValue([...path, 'weekday'], day)}
          />
        </div>
      </FormRow>
      {(limit > 0 || Boolean(rule.offsetDays)) && (
        <FormRow label="Offset">
          <div className="row">
            <NumberInput
              label="Offset in days"
              unit="days"
              value={rule.offsetDays ?? 0}
              min={-limit}
              max={limit}
              onChange={(days) => typeValue([...path, 'offsetDays'], days)}
            />
            <span className="muted">days later (negative for earlier)</span>
          </div>
        </FormRow>
      )}
    </>
  );
}

function DayRows({ mode, ...props }: RuleProps & { readonly mode: Mode | undefined }): ReactElement | null {
  const { rule, path } = props;
  if (mode === 'patchTuesday') return <PatchTuesdayRow {...props} />;
  if (mode === 'monthWeekday') return <MonthWeekdayRows {...props} />;
  if (mode === 'weekly') {
    const chosen = (rule.weekdays ?? []).map(weekdayNamed);
    const toggle = (day: (typeof weekdays)[number]): void =>
      setValue(
        [...path, 'weekdays'],
        weekdays.filter((each) => toggled(chosen, day).includes(each)),
      );
    return (
      <FormRow label="Days">
        <Chips className="week-grid" choices={weekdayChips} chosen={chosen} onToggle={toggle} />
      </FormRow>
    );
  }
  if (mode !== 'monthDays') return null;
  const { days = [] } = rule;
  const toggle = (day: number): void =>
    setValue(
      [...path, 'days'],
      toggled(days, day).sort((a, b) => modulo(a, 33) - modulo(b, 33)),
    );
  return (
    <FormRow label="Dates">
      <Chips className="week-grid date-grid" choices={dateChips} chosen={days} onToggle={toggle} />
    </FormRow>
  );
}

export function RecurrenceFields({
  entry: { recurrence: rule },
  schedule,
  ...props
}: FormProps): ReactElement {
  const path = [...props.path, 'recurrence'];
  const service = services[schedule.kind];
  const kind = matchSpelling(rule.kind, recurrenceKinds);
  // Patch Tuesday is the second Tuesday, so two modes fit it. The one that the user is working in stays.
  const [picked, pick] = useState<Mode | null>(null);
  const isPatchTuesday =
    kind === 'monthWeekday' && rule.week === 2 && weekdayNamed(rule.weekday ?? '') === 'Tuesday';
  const mode = isPatchTuesday && picked !== 'monthWeekday' ? 'patchTuesday' : kind;
  if (mode === 'monthWeekday' && picked === null) pick(mode);

  // Arrow keys pass through the modes in between, so each keeps its rule for when the user returns.
  const left = shelfOf({ schedule, code: props.code }).recurrences;
  const changeMode = (next: Mode): void => {
    pick(next);
    if (mode) left.set(mode, rule);
    const fitsAlready = isPatchTuesday && (next === 'patchTuesday' || (next === kind && !left.has(next)));
    if (fitsAlready) return;
    // Key by key, so that keys which we do not know stay.
    const fresh = left.get(next) ?? firstRuleOf(next, service);
    const edits = knownKeys.recurrence.map((key) => ({ origin: inProject(...path, key), value: fresh[key] }));
    // In code they count as keystrokes, or passing through Once would leave its end behind.
    edit(edits, props.code && formatPath(path));
  };
  const { interval = 1 } = rule;
  const range = kind === 'hourly' ? service.hourlyInterval : service.interval;
  const findings = useFindingsAt(path);
  const { lock } = useCodeField(path);

  return (
    <div className="stack" ref={useReveal(path)}>
      <FormRow label="Repeat" hint={lock}>
        <Dropdown label="Repeat" choices={modes} value={mode} onChange={changeMode} />
      </FormRow>
      <DayRows mode={mode} rule={rule} service={service} path={path} />
      {kind && kind !== 'once' && (
        <FormRow label="Every">
          <div className="row">
            <NumberInput
              label="Interval"
              value={interval}
              {...range}
              onChange={(value) => typeValue([...path, 'interval'], value)}
            />
            <span className="muted">{interval === 1 ? units[kind] : `${units[kind]}s`}</span>
          </div>
        </FormRow>
      )}
      {findings.length > 0 && (
        <div className="stack tight under-row">
          <FindingNotes findings={findings} />
        </div>
      )}
    </div>
  );
}
