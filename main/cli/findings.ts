import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option, type Command } from 'commander';
import { version } from '../../package.json';
import { grouped, type FindingGroup } from '../../shared/checks/groups';
import type { CodeSchedules } from '../../shared/code/code-schedules';
import { severities, type Finding, type Severity } from '../../shared/diagnostics/finding';
import { groupBy } from '../../shared/support/collections';
import { formatPath } from '../../shared/support/json';
import { rememberingEach } from '../../shared/support/remember';
import { counted, listInWords } from '../../shared/support/words';
import { withForwardSlashes } from '../files/confine';
import { exitStatus, type ClockOptions } from './options';
import { environmentsShown, shownPath, type LoadedSource, type LoadedProject } from './source';
import { print, printJson } from './terminal';

/** A finding as `--json` prints it. */
export interface PlacedFinding {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly schedule?: string | undefined;
  /** Of a schedule in code, where that tells it from a namesake or from the defaults. */
  readonly environment?: string | undefined;
  readonly machine?: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly field?: string;
  readonly fixes: readonly string[];
  readonly cause?: string | undefined;
}

interface RuleSummary {
  readonly code: string;
  readonly summary: string;
}

export interface ReportOptions extends ClockOptions {
  readonly json?: boolean;
  readonly sarif?: boolean;
  readonly strict?: boolean;
}

export function placeFindings(findings: readonly Finding[], source: LoadedProject): PlacedFinding[] {
  return findings.map(({ code, severity, message, schedule, machine, cause, origin, fixes }) => {
    const path = origin?.kind === 'project' ? origin.path : [];
    const place = {
      file: withForwardSlashes(source.path),
      ...source.json.positionOf(path),
      field: formatPath(path),
    };
    return {
      code,
      severity,
      message,
      schedule,
      machine,
      cause,
      ...place,
      fixes: fixes.map(({ label }) => label),
    };
  });
}

const byKey = rememberingEach(
  ({ schedules }: CodeSchedules) => new Map(schedules.map((code) => [code.key, code])),
);

const subjectOf = ({ schedule, environment }: PlacedFinding): string | undefined =>
  environment === undefined ? schedule : `${schedule} (${environment})`;

/** Findings about existing code. */
function placeCodeFindings(findings: readonly Finding[], loaded: LoadedSource): PlacedFinding[] {
  const { folder, argument, inCode } = loaded;
  return findings.flatMap(({ code, severity, message, schedule, machine, cause, origin, fixes }) => {
    if (origin?.kind !== 'code') return [];
    const place = {
      file: shownPath(folder, origin.file, argument),
      line: origin.line ?? 1,
      column: origin.column ?? 1,
      field: origin.of && formatPath(origin.of.field),
    };
    const own = origin.of && byKey(inCode).get(origin.of.schedule);
    const [environment] = own && own.schedule.name === schedule ? environmentsShown(loaded, own) : [];
    return {
      code,
      severity,
      message,
      schedule,
      environment,
      machine,
      cause,
      ...place,
      fixes: fixes.map(({ label }) => label),
    };
  });
}

/** Findings about the programme, which may lie in the project file, in code or in the machine list. */
export function placeProgrammeFindings(findings: readonly Finding[], loaded: LoadedSource): PlacedFinding[] {
  return findings.flatMap((finding) =>
    finding.origin?.kind === 'project' && loaded.settings
      ? placeFindings([finding], loaded.settings)
      : placeCodeFindings([finding], loaded),
  );
}

function findingAsLines(finding: PlacedFinding): [heading: string, details: string] {
  const { file, line, column, severity, code, message, fixes } = finding;
  const schedule = subjectOf(finding);
  return [
    `${file}:${line}:${column}  ${severity}  ${code}${schedule ? `  ${schedule}` : ''}`,
    `  ${message}${fixes.length > 0 ? `\n  Fix: ${fixes.join('; or ')}` : ''}`,
  ];
}

/** Each keeps its line, which editors and pipelines follow. What several of them say is said once. */
function groupAsText({ title, findings }: FindingGroup<PlacedFinding>): string {
  const sayings = groupBy(findings.map(findingAsLines), ([, details]) => details);
  return [
    `${findings.length} findings: ${title}`,
    ...[...sayings].flatMap(([details, same]) => [...same.map(([heading]) => heading), details]),
  ].join('\n');
}

export function findingsAsText(findings: readonly PlacedFinding[]): string {
  const entries = grouped(findings).map((each) =>
    'findings' in each ? groupAsText(each) : findingAsLines(each).join('\n'),
  );
  const totals = severities.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [counted(count, severity === 'info' ? 'note' : severity)] : [];
  });
  return [...entries, `${listInWords(totals) || 'No problems'}.`].join('\n\n');
}

function findingsAsSarif(findings: readonly PlacedFinding[], rules: readonly RuleSummary[]): unknown {
  const uriOf = (file: string): string =>
    isAbsolute(file) ? pathToFileURL(file).href : file.split('/').map(encodeURIComponent).join('/');
  const driver = {
    name: 'patchwindow',
    version,
    rules: rules.map(({ code, summary }) => ({ id: code, shortDescription: { text: summary } })),
  };
  const labelled = findings.map((finding) => ({ ...finding, schedule: subjectOf(finding) }));
  const results = labelled.map(({ code, severity, message, schedule, file, line, column }) => ({
    ruleId: code,
    level: severity === 'info' ? 'note' : severity,
    message: { text: schedule ? `${schedule}: ${message}` : message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(file) },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, results }],
  };
}

export function addReportOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON')
    .addOption(new Option('--sarif', 'print SARIF, for pull requests').conflicts('json'))
    .option('--strict', 'exit 1 on warnings too');
}

/** Prints the findings in the form asked for, and sets the exit status. `more` is added to the JSON. */
export function report(
  findings: readonly PlacedFinding[],
  rules: readonly RuleSummary[],
  { json, sarif, strict }: ReportOptions,
  more: object = {},
): void {
  if (json) printJson({ findings, ...more });
  else if (sarif) printJson(findingsAsSarif(findings, rules));
  else print(findingsAsText(findings));
  const fails = findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
  process.exitCode = fails ? exitStatus.findings : exitStatus.fine;
}
