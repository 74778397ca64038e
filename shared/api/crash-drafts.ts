import { z } from 'zod';

/** A page's unsaved work, with enough of what it started from to tell what has changed on disk since. */
export const crashDraft = z.object({
  /** `base` is the hash of the project file's text, and null if there was none. */
  project: z.object({ json: z.string(), base: z.string().nullable() }).nullable(),
  code: z.array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
  conflicts: z.array(z.string()),
});
export type CrashDraft = z.infer<typeof crashDraft>;

const crashDraftName = z.string().regex(/^[\da-f]+\.[\da-f]+-\d+\.[\da-f-]+\.json$/);
const leftCrashDraft = z.object({ name: crashDraftName, writtenAt: z.number(), draft: crashDraft });
export type LeftCrashDraft = z.infer<typeof leftCrashDraft>;

export const crashDraftOperations = {
  'crashDrafts.write': {
    input: z.strictObject({ folder: z.string(), page: z.uuid(), draft: crashDraft }),
    output: crashDraftName,
  },
  /** The newest draft of the folder whose window has gone. The input is the pages of this host that are still open. */
  'crashDrafts.findLeft': { input: z.array(z.string()), output: leftCrashDraft.nullable() },
  'crashDrafts.remove': { input: crashDraftName, output: z.null() },
};
