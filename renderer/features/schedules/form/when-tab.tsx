import { Button, Slider } from '@fluentui/react-components';
import { Add16Regular, Dismiss16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { comfortableApplyHours } from '../../../../shared/checks/pause-fixes';
import { mostApplyHours } from '../../../../shared/project/read/exceptions';
import { valueOf } from '../../../../shared/schedule/field';
import { pausesOf } from '../../../../shared/schedule/pauses';
import { clamp, services } from '../../../../shared/schedule/services';
import { timingOf } from '../../../../shared/schedule/timing';
import { dayOf, firstDayOf, wallTimeOf, yearOf } from '../../../../shared/time/calendar';
import { formatDay, formatDuration, isoWallTime } from '../../../../shared/time/format';
import { Field, Section } from '../../../components/field';
import { IconButton } from '../../../components/icon-button';
import { NumberInput } from '../../../components/number-input';
import { setValue, typeValue } from '../../../store/edit/values';
import { useUi } from '../../../store/ui';
import type { FormProps } from './props';
import { RecurrenceFields } from './recurrence-fields';
import { WallTimeInput } from './wall-time-input';
import { ZonePicker } from './zone-picker';

function DurationField({
  entry: { durationMinutes: minutes },
  schedule,
  ...props
}: FormProps): ReactElement | null {
  const path = [...props.path, 'durationMinutes'];
  const read = props.code?.schedule.durationMinutes;
  if (minutes === undefined)
    return read && read.state !== 'known' ? (
      <Field path={path} label="Length">
        {read.state === 'invalid' && <code>{read.text}</code>}
      </Field>
    ) : null;
  const range = services[schedule.kind].patching?.durationMinutes;
  const hint = range
    ? `Azure allows ${formatDuration(range.min)} to ${formatDuration(range.max)}.`
    : 'This length is only shown in the preview. A runbook runs until it is done.';
  return (
    <Field path={path} label="Length" hint={hint}>
      <div className="row">
        <NumberInput
          label="Length in minutes"
          value={minutes}
          min={range?.min ?? 1}
          max={range?.max ?? 1440}
          step={5}
          unit="minutes"
          onChange={(value) => typeValue(path, value)}
        />
        <span className="muted">min</span>
        {range ? (
          <Slider
            className="spacer"
            size="small"
            aria-label="Length"
            {...range}
            value={clamp(minutes, range)}
            onChange={(_, { value }) =>
              typeValue(path, value > minutes ? Math.ceil(value / 5) * 5 : Math.floor(value / 5) * 5)
            }
          />
        ) : (
          <IconButton
            label="Remove the length"
            icon={<Dismiss16Regular />}
            onClick={() => setValue(path, undefined)}
          />
        )}
      </div>
    </Field>
  );
}

function EndField({ entry: { end }, schedule, ...props }: FormProps): ReactElement {
  const path = [...props.path, 'end'];
  const today = useUi(({ now }) => dayOf(now));
  const lastYear = yearOf(Math.max(today, valueOf(schedule.startDate) ?? today)) + 1;
  return (
    <Field path={path} label="Ends" hint={end && 'No run starts at or after this time.'}>
      {end ? (
        <div className="row">
          <WallTimeInput label="End" path={path} text={end} />
          <IconButton
            label="Remove the end"
            icon={<Dismiss16Regular />}
            onClick={() => setValue(path, undefined)}
          />
        </div>
      ) : (
        <div className="row add-row">
          <span>Never</span>
          <Button
            size="small"
            icon={<Add16Regular />}
            onClick={() => setValue(path, isoWallTime(wallTimeOf(firstDayOf(12 * (lastYear + 1)))))}
          >
            Add an end
          </Button>
        </div>
      )}
    </Field>
  );
}

function PausesSection({ entry: { applyHours }, schedule, code, ...props }: FormProps): ReactElement | null {
  const path = [...props.path, 'applyHours'];
  const timing = timingOf(code?.schedule ?? schedule);
  const hasPauses = timing !== null && pausesOf(timing).length > 0 && !code?.start.movesItself;
  if (applyHours === undefined && !hasPauses) return null;
  return (
    <Section title="Pauses">
      <Field
        path={path}
        label="Time to apply"
        hint={
          applyHours === undefined
            ? 'A freeze or a skipped run takes effect only if you apply between the run before it and the first run that it leaves out.'
            : 'You can apply a pause this long before its deadline. A run within that time may be left out too.'
        }
      >
        {applyHours === undefined ? (
          <div className="row add-row">
            <span>No minimum</span>
            <Button
              size="small"
              icon={<Add16Regular />}
              onClick={() => setValue(path, comfortableApplyHours)}
            >
              Set a minimum
            </Button>
          </div>
        ) : (
          <div className="row">
            <span>At least</span>
            <NumberInput
              label="Hours to apply a pause in"
              value={applyHours}
              min={1}
              max={mostApplyHours}
              unit="hours"
              onChange={(hours) => typeValue(path, hours)}
            />
            <span className="muted">hours</span>
            <IconButton
              label="Remove the minimum"
              icon={<Dismiss16Regular />}
              onClick={() => setValue(path, undefined)}
            />
          </div>
        )}
      </Field>
    </Section>
  );
}

export function WhenTab(props: FormProps): ReactElement {
  const { entry, schedule, path } = props;
  const zone = valueOf(schedule.zone);
  const sentName = zone && services[schedule.kind].zoneName(zone);
  const startDate = valueOf(schedule.startDate);
  const kind = valueOf(schedule.recurrence)?.kind;
  const startHint =
    startDate !== undefined &&
    (kind === 'once'
      ? formatDay(startDate)
      : `${kind === 'hourly' ? 'The hours are counted from' : 'It runs at this time of day, starting'} ${formatDay(startDate)}.`);
  return (
    <>
      <Section title="Recurrence">
        <RecurrenceFields {...props} />
      </Section>
      <Section title="Window">
        <Field
          path={[...path, 'timeZone']}
          label="Time zone"
          hint={
            !props.code &&
            sentName &&
            sentName !== entry.timeZone &&
            `Azure calls ${entry.timeZone} “${sentName}”.`
          }
        >
          <ZonePicker value={entry.timeZone} onChange={(name) => typeValue([...path, 'timeZone'], name)} />
        </Field>
        <Field path={[...path, 'start']} label="Starts" hint={startHint}>
          <WallTimeInput label="Start" path={[...path, 'start']} text={entry.start} />
        </Field>
        <DurationField {...props} />
        {(kind !== 'once' || entry.end) && <EndField {...props} />}
      </Section>
      <PausesSection {...props} />
    </>
  );
}
