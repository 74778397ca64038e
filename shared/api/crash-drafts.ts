import { z } from 'zod';

/** A page's unsaved work, with enough of what it started from to tell what has changed on disk since. */
export const unsavedWork = z.object({
  /** `base` is the hash of the project file's text, and null if there was none. */
  project: z.object({ json: z.string(), base: z.string().nullable() }).nullable(),
  code: z.array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
  conflicts: z.array(z.string()),
});
export type UnsavedWork = z.infer<typeof unsavedWork>;

const draftName = z.string().regex(/^[\da-f]+\.[\da-f]+-\d+\.[\da-f-]+\.json$/);
const leftDraft = z.object({ name: draftName, writtenAt: z.number(), draft: unsavedWork });
export type LeftCrashDraft = z.infer<typeof leftDraft>;

export const crashDraftOperations = {
  'drafts.write': {
    input: z.strictObject({ folder: z.string(), page: z.uuid(), draft: unsavedWork }),
    output: draftName,
  },
  /** The newest draft of the folder whose window has gone. The input is the pages of this host that are still open. */
  'drafts.findLeft': { input: z.array(z.string()), output: leftDraft.nullable() },
  'drafts.remove': { input: draftName, output: z.null() },
};
