import type { Command } from 'commander';
import { aYearAfter } from '../../shared/programme/usual-period';
import { UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { instantArgument, type ClockOptions } from './options';

export interface PeriodOptions extends ClockOptions {
  readonly to?: Instant;
}

export function addPeriodOption(command: Command): Command {
  return command.option(
    '--to <instant>',
    'only windows that start before this (default: in 12 months)',
    instantArgument,
  );
}

export function periodFrom({
  now = Date.now(),
  to = aYearAfter(now),
}: PeriodOptions): Required<PeriodOptions> {
  if (to <= now) throw new UserError('--to must be later than now. To look back, give --now as well.');
  return { now, to };
}
