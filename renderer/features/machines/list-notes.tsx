import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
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

// The question stays open while an answer takes away the note that opened it.
const useIsAsking = create<boolean>(() => false);
const setAsking = (isAsking: boolean): void => useIsAsking.setState(isAsking, true);

function useNamed(): NamedSubscription[] {
  return namedSubscriptions(
    useProgramme(),
    useInventory(({ machines }) => machines),
  );
}

/** Asks which subscription each name of the machine list is. */
export function SubscriptionsButton(): ReactElement | null {
  const [named, isAsking] = [useNamed(), useIsAsking()];
  if (named.length === 0) return null;
  return (
    <>
      <Button onClick={() => setAsking(true)}>Subscriptions…</Button>
      {isAsking && (
        <Question
          title="Subscription IDs"
          actions={null}
          cancelLabel="Close"
          onCancel={() => setAsking(false)}
        >
          <p>Schedules name a subscription by its ID. The IDs are saved with the project.</p>
          {named.map(({ name }) => (
            <SubscriptionField key={name} name={name} />
          ))}
        </Question>
      )}
    </>
  );
}

/** What was assumed about the machine list, left out of it or not understood. */
export function ListNotes(): ReactElement {
  const notes = useInventory((state) => state.notes);
  const [dismissed, dismiss] = useState<readonly string[]>();
  const named = useNamed();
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
    </>
  );
}
