import { z } from 'zod';

/** What Bicep has said about a file. */
export const bicepBuild = z.object({
  errors: z.array(
    z.object({
      message: z.string(),
      place: z.object({ file: z.string(), line: z.number(), column: z.number() }),
    }),
  ),
  /** The template of each registry module that has been restored, by its address. */
  modules: z.record(z.string(), z.string()),
});

export type BicepBuild = z.infer<typeof bicepBuild>;

export const notBuilt =
  'This Bicep file was not read. Pass --bicep to build it, or choose Build it under Roots and inputs.';
