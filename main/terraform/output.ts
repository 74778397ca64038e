import { z } from 'zod';
import type { TerraformDiagnostic, TerraformResult } from '../../shared/api/terraform';

// File names here are still as Terraform gives them: relative to the folder that it ran in.

const diagnostic = z
  .object({
    severity: z.enum(['error', 'warning']),
    summary: z.string(),
    detail: z.string().default(''),
    range: z.object({ filename: z.string(), start: z.object({ line: z.number() }) }).optional(),
  })
  .transform(({ severity, summary, detail, range }): TerraformDiagnostic => ({
    severity,
    message: [summary, detail.replace(/\s+/g, ' ').trim()].filter(Boolean).join(': '),
    file: range?.filename ?? null,
    line: range?.start.line ?? null,
  }));

const validateReport = z.object({ diagnostics: z.array(diagnostic) });

const planEvent = z.object({
  '@message': z.string(),
  diagnostic: diagnostic.optional(),
  changes: z.object({ add: z.number(), change: z.number(), remove: z.number() }).optional(),
});

function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function validateDiagnostics(stdout: readonly string[]): TerraformDiagnostic[] {
  return parseJson(validateReport, stdout.join('\n'))?.diagnostics ?? [];
}

/** One line of `plan -json`, in the words that Terraform would have printed. */
export function readablePlanLine(line: string): string {
  const event = parseJson(planEvent, line);
  return event?.diagnostic
    ? `${event.diagnostic.severity}: ${event.diagnostic.message}`
    : (event?.['@message'] ?? line);
}

export function planOutcome(stdout: readonly string[]): Pick<TerraformResult, 'diagnostics' | 'changes'> {
  const events = stdout.flatMap((line) => parseJson(planEvent, line) ?? []);
  const totals = events.findLast((event) => event.changes)?.changes;
  return {
    diagnostics: events.flatMap((event) => event.diagnostic ?? []),
    changes: totals ? { add: totals.add, change: totals.change, destroy: totals.remove } : null,
  };
}

/** For init and fmt, which have no JSON output in the versions that we support. */
export function textDiagnostics(lines: readonly string[]): TerraformDiagnostic[] {
  const sections = lines
    .join('\n')
    .replace(/^[│╷╵] ?/gm, '')
    .split(/^(?=(?:Error|Warning): )/m);
  return sections.flatMap((section) => {
    const [, severity, summary = '', rest = ''] = /^(Error|Warning): (.*)([^]*)/.exec(section) ?? [];
    if (!severity) return [];
    const [, file, line] = /^ +on (.+?) line (\d+)/m.exec(rest) ?? [];
    const detail = /^\S[^]*?(?=\n\n|$(?![^]))/m.exec(rest)?.[0].replace(/\s+/g, ' ').trim();
    return {
      severity: severity === 'Error' ? 'error' : 'warning',
      message: [summary, detail].filter(Boolean).join(': '),
      file: file ?? null,
      line: line ? Number(line) : null,
    };
  });
}
