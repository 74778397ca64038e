import type { ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { Note } from '../../components/note';
import { PlaceLink } from '../../components/place-link';
import { RootsButton } from '../../components/roots-button';

/** These move no run, so they have no finding. The form must still not pass for the whole story. */
const subjects: Readonly<Record<string, string>> = {
  machines: 'Not every machine',
  scopes: 'Not every scope',
  tags: 'Not every tag',
  runbook: 'Not all of the runbook link',
  description: 'Not all of the description',
};

export function UnknownNotes({
  code,
  fields,
}: {
  readonly code: CodeSchedule;
  readonly fields: readonly string[];
}): ReactElement | null {
  const notes = fields.flatMap((field) => {
    const unknown = subjects[field] && code.unknowns.get(field);
    if (!unknown) return [];
    return (
      <Note
        key={field}
        severity="info"
        actions={
          unknown.cause.kind === 'input' && <RootsButton root={code.root.key}>Supply the input…</RootsButton>
        }
      >
        {subjects[field]} can be shown. {unknown.reason} <PlaceLink place={unknown.place} />
      </Note>
    );
  });
  const extras = fields.includes('description') && code.extras.length > 0 && (
    <Note severity="info">
      {['The code has more settings, which these forms do not show:', ...code.extras].join('\n')}
    </Note>
  );
  return notes.length > 0 || extras ? (
    <div className="stack tight form-notes">
      {notes}
      {extras}
    </div>
  ) : null;
}
