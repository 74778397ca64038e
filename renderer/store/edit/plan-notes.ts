import { periodLabels, whatAPauseRestsOn } from '../../../shared/schedule/pause-words';

const isAboutAPause = (note: string): boolean =>
  [whatAPauseRestsOn, ...Object.values(periodLabels)].some((words) => note.includes(words));

/** A plan's notes for a message. Those on pauses would hide the views that say the same, and for longer. */
export function briefNotes(notes: readonly string[]): string[] {
  const others = notes.filter((note) => !isAboutAPause(note));
  if (others.length === notes.length) return others;
  return ['The preview and the Freezes view say when to apply.', ...others];
}
