import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  describeNamed,
  namedSubscriptions,
  type NamedSubscription,
} from '../../../shared/programme/coverage/list/subscriptions';
import { guidPattern } from '../../../shared/schedule/azure-names';
import { sameIgnoringCase } from '../../../shared/support/spelling';
import { FormRow, TextInput } from '../../components/field';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { setValue } from '../../store/edit/values';
import { useInventory } from '../../store/workspace/inventory';
import { useProgramme } from '../../store/workspace/programme';
import { useWorkingCopy } from '../../store/workspace/working-copy';

const key = 'subscriptionNames';

function SubscriptionField({ name }: Pick<NamedSubscription, 'name'>): ReactElement {
  const answers = useWorkingCopy(({ file }) => file?.subscriptionNames);
  const [written = name, id] =
    Object.entries(answers ?? {}).find(([each]) => sameIgnoringCase(each.trim(), name)) ?? [];
  const isWrong = id !== undefined && !guidPattern.test(id.trim());
  return (
    <FormRow
      label={name}
      notes={
        isWrong && <Note severity="warning">This is not a subscription ID. Copy it from the portal.</Note>
      }
    >
      <TextInput path={[key, written]} label={`ID of ${name}`} placeholder="Subscription ID" />
    </FormRow>
  );
}

/** What the machine list leaves open, and the question which subscription each of its names is. */
export function ListNotes(): ReactElement {
  const { machines, notes } = useInventory();
  const [dismissed, dismiss] = useState<readonly string[]>();
  const [isAsking, setAsking] = useState(false);
  const named = namedSubscriptions(useProgramme(), machines);
  const onNames = describeNamed(named);
  const assumed = named.find(({ basis, id }) => basis === 'assumed' && id);
  const answers = (
    <>
      {assumed && (
        <Button size="small" onClick={() => setValue([key, assumed.name], assumed.id)}>
          Confirm
        </Button>
      )}
      <Button size="small" onClick={() => setAsking(true)}>
        Enter subscription IDs…
      </Button>
    </>
  );
  return (
    <>
      {onNames && (
        <Note severity="warning" actions={answers}>
          {onNames}
        </Note>
      )}
      {notes.length > 0 && notes !== dismissed && (
        <Note
          severity="info"
          actions={
            <Button size="small" onClick={() => dismiss(notes)}>
              Dismiss
            </Button>
          }
        >
          {notes.join('\n')}
        </Note>
      )}
      {isAsking && (
        <Question
          title="Subscription IDs"
          actions={null}
          cancelLabel="Close"
          onCancel={() => setAsking(false)}
        >
          <p>Schedules name a subscription by its ID. The answers are saved with the project.</p>
          {named.map(({ name }) => (
            <SubscriptionField key={name} name={name} />
          ))}
        </Question>
      )}
    </>
  );
}
