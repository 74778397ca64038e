import { Button } from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { freeName } from '../../../../shared/project/templates';
import { valueOf } from '../../../../shared/schedule/field';
import { Section } from '../../../components/field';
import { OtherFindings } from '../../../components/findings';
import { reveal } from '../../../store/edit/schedules';
import { setValue } from '../../../store/edit/values';
import { EventCard } from './events-card';
import type { FormProps } from './props';

export function EventsTab({ entry: { events = [] }, schedule, path }: FormProps): ReactElement {
  const list = [...path, 'events'];
  const add = (): void => {
    const taken = events.map(({ name }) => name);
    setValue([...list, events.length], { name: freeName('notify', taken) });
    reveal([...list, events.length, 'name']);
  };
  return (
    <Section
      title="Pre and post events"
      action={
        <Button size="small" icon={<Add16Regular />} onClick={add}>
          Add event
        </Button>
      }
    >
      <p className="hint">
        An event calls a webhook or an Azure Function before or after each run, for example to start machines
        or take a snapshot. The Deadlines tab of the preview shows the times.
      </p>
      <OtherFindings path={list} shownAt={Object.keys(events)} />
      {events.map((written, index) => {
        const read = schedule.events?.[index];
        return (
          <EventCard
            key={index}
            written={written}
            event={read && valueOf(read)}
            schedule={schedule}
            path={[...list, index]}
          />
        );
      })}
    </Section>
  );
}
