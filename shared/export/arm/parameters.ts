import type { CompleteSchedule } from '../../schedule/complete';
import type { Machine } from '../../schedule/model';
import { fn, type ArmObject, type ArmExpression, type Text } from '../../syntax/arm/template';
import { identifier } from '../identifier';

export interface Parameter {
  readonly name: string;
  readonly description: string;
  readonly defaultValue?: Text;
  readonly isSecret?: boolean;
}

/** A schedule's resources, and the template's parameters and variables that they read. */
export interface TemplateFragment {
  readonly resources: readonly ArmObject[];
  readonly parameters: readonly Parameter[];
  readonly variables?: ArmObject | undefined;
}

export const read = (parameter: Parameter): ArmExpression => fn('parameters', parameter.name);

export const accountParameter: Parameter = {
  name: 'automationAccountName',
  description: 'The Automation account in this resource group.',
};

export const startParameterName = (schedule: CompleteSchedule): string =>
  `start_${identifier(schedule.name)}`;

/** A template cannot follow a Terraform expression, so whoever deploys it gives the ID. */
export function machineParameter(machine: Machine & { by: 'expression' }): Parameter {
  return {
    name: `machine_${identifier(machine.expression)}`,
    description: `The resource ID that Terraform knows as ${machine.expression}.`,
  };
}

export function machineParameters({ machines }: CompleteSchedule): Parameter[] {
  return machines.flatMap((machine) => (machine.by === 'expression' ? [machineParameter(machine)] : []));
}
