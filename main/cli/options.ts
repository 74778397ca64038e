import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Instant } from '../../shared/time/calendar';
import { parseInstant } from '../../shared/time/parse';
import { endOfZoneTable, zoneYears } from '../../shared/time/zone';

export const exitStatus = { fine: 0, findings: 1, unusable: 2 } as const;

export interface ClockOptions {
  readonly now?: Instant;
}

export interface ReachOptions {
  readonly allow?: readonly string[];
}

export interface SourceOptions extends ReachOptions {
  readonly varFile?: readonly string[];
  readonly var?: Readonly<Record<string, string>>;
  /** For each `--var`, how many var-files were given before it. */
  readonly filesBefore?: ReadonlyMap<string, number>;
  readonly bicep?: boolean;
  /** For a command that can start a project in an empty folder. */
  readonly mayBeEmpty?: boolean;
}

export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function addReachOption(command: Command): Command {
  return command.option(
    '--allow <dir>',
    'also read this folder, if the code refers to it (repeatable)',
    collect,
  );
}

/** For a command whose SOURCE may be existing code. */
export function addSourceOptions(command: Command): Command {
  const addVariable = (text: string, earlier: SourceOptions['var']): SourceOptions['var'] => {
    const at = text.indexOf('=');
    if (at < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
    const name = text.slice(0, at).trim();
    const { filesBefore, varFile = [] } = command.opts<SourceOptions>();
    command.setOptionValue('filesBefore', new Map(filesBefore).set(name, varFile.length));
    return { ...earlier, [name]: text.slice(at + 1) };
  };
  return addReachOption(command)
    .option('--var-file <file>', 'a tfvars or ARM parameter file (repeatable)', collect)
    .option('--var <name=value>', 'a variable or template parameter (repeatable)', addVariable)
    .option('--bicep', 'run bicep build, which reads any file that the Bicep code names');
}

export function instantArgument(text: string): Instant {
  const instant = parseInstant(text);
  if (instant === null) throw new InvalidArgumentError('Write a date and time like 2027-01-01T00:00:00Z.');
  if (instant < 0 || instant > endOfZoneTable) {
    throw new InvalidArgumentError(`The zone data covers ${zoneYears.first} to ${zoneYears.last}.`);
  }
  return instant;
}

export function wholeNumberArgument(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** A subcommand with what they all have: --now, and an example in its help. */
export function addCommand(program: Command, usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .addOption(
      new Option(
        '--now <instant>',
        'act as if it were this date and time (UTC unless an offset is given)',
      ).argParser(instantArgument),
    )
    .addHelpText('after', `\nExample:\n  patchwindow ${example}`);
}
