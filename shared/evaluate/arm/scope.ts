import type { Unknown } from '../datum';
import type { TemplateBudget } from './budget';
import type { TextPart } from './text';
import type { Content, TemplateValue } from './value';

export interface Loop {
  readonly name: string;
  readonly index: number | Unknown;
}

/** Where a template is deployed to, as far as the deployments around it say. */
export interface DeploymentTarget {
  readonly subscription?: TextPart | undefined;
  readonly group?: TextPart | undefined;
}

/** What the names in an expression mean. */
export interface TemplateScope {
  readonly target?: DeploymentTarget;
  /** The outputs of the nested deployment that has this name, symbolic name or ID, if just one has. */
  readonly outputsOf?: (deployment: TextPart) => Content | undefined;
  readonly budget: TemplateBudget;
  readonly parameter: (name: string) => TemplateValue | undefined;
  readonly variable: (name: string) => TemplateValue | undefined;
  /** A function that the template defines, as it is written. */
  readonly definitionOf: (name: string) => TemplateValue | undefined;
  /** Calls a function that the template defines. */
  readonly callOwn: (name: string, args: readonly TemplateValue[]) => TemplateValue | undefined;
  /** From the outermost to the innermost. */
  readonly loops: readonly Loop[];
  /** The loop that `copyIndex()` means when it names none. */
  readonly resourceLoop?: Loop;
  /** Each secret counts as its value. */
  readonly reveals?: boolean;
  /** By their names in lower case. */
  readonly lambdaVariables?: ReadonlyMap<string, TemplateValue>;
}

/** For Bicep, which looks up its names itself. */
export const emptyScope = (budget: TemplateBudget): TemplateScope => ({
  budget,
  loops: [],
  parameter: () => undefined,
  variable: () => undefined,
  definitionOf: () => undefined,
  callOwn: () => undefined,
});
