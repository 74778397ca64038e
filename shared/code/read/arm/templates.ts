import type { TemplateBudget } from '../../../evaluate/arm/budget';
import { expand } from '../../../evaluate/arm/expand';
import type { DeploymentTarget, TemplateScope } from '../../../evaluate/arm/scope';
import { asDeclared } from '../../../evaluate/arm/secrets';
import { templateScope, type TemplateArguments } from '../../../evaluate/arm/template-scope';
import { withGaps, type TextPart } from '../../../evaluate/arm/text';
import {
  child,
  deferred,
  entriesOf,
  fixed,
  itemsOf,
  Members,
  OpenMembers,
  textAt,
  unknownAt,
  type Content,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import { groupBy } from '../../../support/collections';
import { once } from '../../../support/remember';
import type { ReadProblem } from '../../resource-instance';
import { conditionOf, copiesOf, ownNameOf, writtenAt } from './declaration';
import type { Opened } from './document';
import { hasOuterScope, isDeploymentType, linkedPath, nestedArguments, targetOf } from './nested';

/** A template, with what its names mean in one deployment. */
export interface DeployedTemplate {
  readonly template: TemplateValue;
  readonly scope: TemplateScope;
  /** The files that lead here, the last of which is being read. */
  readonly files: readonly string[];
  /** Its expressions are worked out by the template around it. */
  readonly hasOuterScope?: boolean;
}

interface NestedDeployment {
  /** The file that it links to. */
  readonly path: string | undefined;
  readonly nested: () => DeployedTemplate | { readonly problem: ReadProblem };
}

const unknownOutput = 'This output of the deployment cannot be worked out.';

/** Less those that a loop makes. */
export function outputsOf({ template, scope }: DeployedTemplate): NamedValue[] {
  return entriesOf(child(template, 'outputs')).flatMap(([name, written]): NamedValue[] => {
    const value = child(written, 'value');
    if (!value) return [];
    return [[name, deferred(() => asDeclared(expand(value, scope), name, written))]];
  });
}

/** Opens templates and those that they deploy, and lets each read the outputs of its deployments. */
export class Templates {
  constructor(
    private readonly open: (path: string) => Opened | undefined,
    private readonly budget: TemplateBudget,
  ) {}

  deploy(
    template: TemplateValue,
    args: TemplateArguments,
    files: readonly string[],
    target: DeploymentTarget = {},
  ): DeployedTemplate {
    const deployments = once(() => this.deploymentsIn(deployed));
    const scope = templateScope(template, args, this.budget, {
      target,
      outputsOf(deployment) {
        const key = withGaps(deployment)
          .toLowerCase()
          .replace(/.*\/microsoft\.resources\/deployments\//, '');
        const [meant, ...others] = deployments().get(key) ?? [];
        return others.length > 0 ? undefined : meant?.outputs();
      },
    });
    const deployed = { template, scope, files };
    return deployed;
  }

  deployedBy(written: TemplateValue, outer: DeployedTemplate): NestedDeployment {
    const resource = expand(written, outer.scope);
    const properties = child(resource, 'properties');
    const link = child(properties, 'templateLink');
    const path = linkedPath(link, outer.files.at(-1));
    const isCircle = path !== undefined && outer.files.includes(path);
    const nested: NestedDeployment['nested'] = () => {
      const inline = writtenAt(writtenAt(written, 'properties', outer.scope), 'template', outer.scope);
      const opened = inline ? { value: inline } : path && !isCircle ? this.open(path) : undefined;
      if (!opened || !properties) {
        const why = isCircle
          ? `${path} links back to itself.`
          : `${path ?? 'It'} is not a template in this folder.${path?.startsWith('../') ? ' To read it, open the folder above.' : ''}`;
        const message = `The template of this deployment was not read. ${why}`;
        return { problem: { message, place: (link ?? written).place() } };
      }
      if ('problem' in opened) return opened;
      const template = opened.value;
      const files = path ? [...outer.files, path] : outer.files;
      return inline && hasOuterScope(properties, outer.template)
        ? { template, scope: outer.scope, files, hasOuterScope: true }
        : this.deploy(template, nestedArguments(properties), files, targetOf(resource, outer.scope.target));
    };
    return { path: isCircle ? undefined : path, nested };
  }

  /** By each name that `reference()` may give, in lower case. */
  private deploymentsIn(outer: DeployedTemplate): Map<string, { outputs: () => Content | undefined }[]> {
    const holder = writtenAt(outer.template, 'resources', outer.scope);
    const declarations = [...entriesOf(holder), ...itemsOf(holder).map((item) => [undefined, item] as const)];
    const named = declarations
      .filter(([, written]) => isDeploymentType(textAt(written, 'type')?.replace(/@.*/, '') ?? ''))
      .flatMap(([symbol, written]) =>
        copiesOf(written, outer.scope).flatMap(({ scope, index }) => {
          const resource = expand(written, scope);
          if (index instanceof Unknown || conditionOf(resource) === false) return [];
          const outputs = once(() => {
            const opened = this.deployedBy(written, { ...outer, scope }).nested();
            if ('problem' in opened) return undefined;
            const other = fixed(unknownAt(written.place(), unknownOutput), written.place(), unknownOutput);
            const wrap = ([name, value]: NamedValue): NamedValue => [
              name,
              { ...other, content: () => new Members([['value', value]]) },
            ];
            return new OpenMembers(outputsOf(opened).map(wrap), other);
          });
          const names: TextPart[] = [ownNameOf(resource)];
          if (symbol !== undefined) names.push(index === undefined ? symbol : `${symbol}[${index}]`);
          const keys = new Set(names.map((name) => withGaps(name).toLowerCase()));
          return Array.from(keys, (key) => ({ key, outputs }));
        }),
      );
    return groupBy(named, ({ key }) => key);
  }
}
