import type { NameScope } from '../../../evaluate/terraform/context';
import { emptyScope, evaluate } from '../../../evaluate/terraform/evaluate';
import { caught, Failure } from '../../../evaluate/terraform/failure';
import type { ExpressionSite, UnknownValue as Gap, Value } from '../../../evaluate/terraform/value-model';
import { fileAndLine, type Place } from '../../../support/place';
import { LimitReached } from '../../../syntax/budget';
import type { Expression } from '../../../syntax/hcl/syntax';
import type { ReadProblem, RootInputs } from '../../resource-instance';
import type { Allowance } from '../allowance';
import { placeIn } from './documents';
import type { Library } from './library';
import { markingIn } from './marking';
import { PlanClock } from './plan-clock';
import type { Argument } from './section';
import { gapAt } from './unknowns';

/** One read of one root: what all of its modules share. */
export class RootEvaluation {
  constructor(
    readonly library: Library,
    /** The folder that Terraform runs in, where a relative path starts. */
    readonly root: string,
    readonly inputs: RootInputs,
    readonly allowance: Allowance,
    /** A Terragrunt unit's folder, whose files are laid over those of `root`. */
    readonly overlay?: string,
    readonly clock: PlanClock = new PlanClock(),
    private readonly reported = new Map<string, ReadProblem>(),
  ) {}

  /** The same read, for a file whose relative paths start elsewhere. */
  in(root: string, library: Library = this.library, overlay?: string): RootEvaluation {
    return new RootEvaluation(library, root, this.inputs, this.allowance, overlay, this.clock, this.reported);
  }

  get problems(): ReadProblem[] {
    return [...this.reported.values()];
  }

  report(message: string, place: Place): void {
    this.reported.set(`${fileAndLine(place)} ${message}`, { message, place });
  }

  /** Reports a problem, and gives the unknown that stands for what it hides. */
  giveUp(message: string, site: ExpressionSite): Gap {
    this.report(message, placeIn(site.file, site.node));
    return gapAt(message, site);
  }

  /** For a value that needs itself. */
  cycleAt(name: string, site: ExpressionSite): Gap {
    return this.giveUp(`${name} depends on itself, which is a cycle.`, site);
  }

  /** An unknown if there is no room for so many more instances. */
  admit(count: number, site: ExpressionSite): Gap | undefined {
    const refusal = this.allowance.refusalOf(count);
    return refusal === undefined ? undefined : this.giveUp(refusal, site);
  }

  /** For work outside any expression. An unknown if the steps have run out. */
  spend(steps: number, site: ExpressionSite): Gap | undefined {
    try {
      this.allowance.budget.spend(steps);
      return undefined;
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      return this.giveUp(error.message, site);
    }
  }

  /** What Terraform would refuse is unknown, for that reason. */
  evaluate(expression: Expression, scope: NameScope, siteOf: (node: Expression) => ExpressionSite): Value {
    const { value, failure } = evaluate(expression, scope, this.allowance.part());
    if (failure)
      return gapAt(failure.message, siteOf({ kind: 'element', start: failure.start, end: failure.end }));
    // Only a limit ends an evaluation before its result is marked.
    return value.kind === 'unknown' && !value.site ? this.giveUp(value.reason, siteOf(expression)) : value;
  }

  valueOf({ file, attribute, problem }: Argument, scope: NameScope = emptyScope): Value {
    if (problem) return gapAt(problem, { file, node: attribute.value });
    return this.evaluate(attribute.value, { ...scope, mark: markingIn(file) }, (node) => ({ file, node }));
  }
}

/** For work on values outside any expression. */
export function orUnknown(site: ExpressionSite, work: () => Value): Value {
  const result = caught(work);
  if (result instanceof Failure) return gapAt(result.message, site);
  return result.kind === 'unknown' && !result.blame ? gapAt(result.reason, site) : result;
}
