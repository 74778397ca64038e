import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { settingOf } from '../../../../shared/export/event-notices';
import { webhookOf } from '../../../../shared/export/event-values';
import { exportOptions } from '../../../../shared/export/options';
import type { EventEntry } from '../../../../shared/project/schema';
import { eventTimes, holdsUrl, type ScheduleEvent } from '../../../../shared/schedule/events';
import type { Schedule } from '../../../../shared/schedule/model';
import type { JsonPath } from '../../../../shared/support/json';
import { matchSpelling } from '../../../../shared/support/spelling';
import { choicesOf, Dropdown } from '../../../components/choices';
import { Field, FormRow } from '../../../components/field';
import { ItemCard } from '../../../components/item-card';
import { Note } from '../../../components/note';
import { setValue, typeValue } from '../../../store/edit/values';
import { shelfOf } from '../../../store/views/shelf';
import { useProject } from '../../../store/workspace/derived';

const timeLabels = { pre: 'Before the window', post: 'After the window', both: 'Before and after' };
const times = choicesOf(eventTimes, (time) => timeLabels[time]);
const receivers = choicesOf(['Webhook', 'Azure Function']);

interface FieldProps {
  readonly path: JsonPath;
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
}

/** A URL that is pasted here never reaches the project, and one that the file holds is not shown. */
function FieldWithoutUrl({ path, label, value, placeholder }: FieldProps): ReactElement {
  const [isRefused, setRefused] = useState(false);
  return (
    <Field path={path} label={label}>
      <Input
        aria-label={label}
        placeholder={placeholder}
        value={holdsUrl(value) ? '' : value}
        onChange={(_, { value: typed }) => {
          setRefused(holdsUrl(typed));
          if (!holdsUrl(typed)) typeValue(path, typed);
        }}
      />
      {isRefused && (
        <Note severity="warning" isAlert>
          A URL can hold a secret, so it was not saved. Choose Webhook as the endpoint, and supply the URL
          when you deploy.
        </Note>
      )}
    </Field>
  );
}

interface Props {
  readonly written: EventEntry;
  /** Undefined while it has an error. */
  readonly event: ScheduleEvent | undefined;
  readonly schedule: Schedule;
  readonly path: JsonPath;
}

export function EventCard({ written, event, schedule, path }: Props): ReactElement {
  const target = exportOptions(useProject().file);
  const { name, when = 'both', functionId } = written;
  const urlHint = event?.functionId === null && (
    <span className="wrapping">
      The webhook’s URL is not saved in the project. When you deploy, supply it as{' '}
      <code>{settingOf(webhookOf(schedule, event), target)}</code>.
    </span>
  );
  const sendTo = (receiver: string): void => {
    const shelf = shelfOf({ schedule }).functionIds;
    if (functionId !== undefined) shelf.set(name, functionId);
    setValue([...path, 'functionId'], receiver === 'Webhook' ? undefined : (shelf.get(name) ?? ''));
  };
  return (
    <ItemCard
      path={path}
      title={(!holdsUrl(name) && name) || 'Event'}
      fields={['name', 'when', 'functionId']}
    >
      <FieldWithoutUrl path={[...path, 'name']} label="Event name" value={name} />
      <Field path={[...path, 'when']} label="Sent">
        <Dropdown
          label="Sent"
          choices={times}
          value={matchSpelling(when, eventTimes)}
          onChange={(time) => setValue([...path, 'when'], time)}
        />
      </Field>
      <FormRow label="Endpoint" hint={urlHint}>
        <Dropdown
          label="Endpoint"
          choices={receivers}
          value={functionId === undefined ? 'Webhook' : 'Azure Function'}
          onChange={sendTo}
        />
      </FormRow>
      {functionId !== undefined && (
        <FieldWithoutUrl
          path={[...path, 'functionId']}
          label="Function ID"
          value={functionId}
          placeholder="/subscriptions/…/sites/app/functions/name"
        />
      )}
    </ItemCard>
  );
}
