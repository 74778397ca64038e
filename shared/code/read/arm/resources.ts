import { assignIn, placeIn, whyFixedAt } from '../../../evaluate/arm/assign';
import { TemplateBudget } from '../../../evaluate/arm/budget';
import { expand } from '../../../evaluate/arm/expand';
import { joinText, withGaps } from '../../../evaluate/arm/text';
import {
  child,
  entriesOf,
  isItems,
  Members,
  objectOf,
  textAt,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import { graverDoubt } from '../../../evaluate/timeline';
import type { JsonKey } from '../../../support/json';
import type { Place } from '../../../support/place';
import { LimitReached } from '../../../syntax/budget';
import type { DeploymentLevel, ResourceInstance, ReadProblem, Wants } from '../../resource-instance';
import type { Allowance } from '../allowance';
import { Addresses } from './addresses';
import {
  conditionOf,
  copiesOf,
  hasNamespace,
  identityOf,
  isOldExtension,
  ownNameOf,
  writtenAt,
  type ResourceIdentity,
} from './declaration';
import type { Opened } from './document';
import {
  addBesideInstance,
  duplicateInstance,
  isAlone,
  removeInstance,
  type TemplateInstance,
} from './instance';
import { isDeploymentType } from './nested';
import { Templates, type DeployedTemplate } from './templates';

/** These steer the deployment, or are given in full, and so are not copied into a body. */
const directives = /^(copy|condition|dependsOn|comments|metadata|resources|existing|type|name)$/i;

/** What the resources of one list have in common. */
interface Setting extends DeployedTemplate {
  readonly parent: ResourceInstance | null;
  readonly doubt: Unknown | null;
  /** The template is part of its deployment, and not a file that the deployment links to. */
  readonly isInline: boolean;
  /** The resource that they are nested in. */
  readonly outer?: ResourceIdentity;
}

/** What either language says of one resource. */
interface DeclaredResource extends Pick<
  ResourceInstance,
  'parent' | 'doubt' | 'remove' | 'duplicate' | 'addBeside'
> {
  readonly resource: TemplateValue;
  readonly identity: ResourceIdentity;
  /** The rest of its body. */
  readonly entries: readonly NamedValue[];
  /** The body has its full name, and the file only the last segment. */
  readonly isNested: boolean;
}

function declaredAs(
  instance: TemplateInstance,
  resource: TemplateValue,
  identity: ResourceIdentity,
  { parent, doubt, isInline, outer, hasOuterScope }: Setting,
): DeclaredResource {
  return {
    resource,
    identity,
    parent,
    doubt,
    entries: entriesOf(resource).filter(([key]) => !directives.test(key)),
    isNested: identity.name !== instance.name,
    // A deployment that exists for one resource goes with it.
    remove: () =>
      parent && isInline && !outer && isAlone(instance)
        ? parent.remove()
        : (editor) => removeInstance(editor, instance),
    duplicate: (label) => (editor) => duplicateInstance(editor, instance, label),
    addBeside:
      outer || hasOuterScope
        ? undefined
        : (label, resourceOf) => (editor) =>
            addBesideInstance(editor, instance, identity.type, label, resourceOf),
  };
}

/** Gathers the wanted resources of a template, and of the templates that it deploys. */
export class TemplateReader {
  readonly resources: ResourceInstance[] = [];
  readonly problems: ReadProblem[] = [];
  /** The files that are read through a link, and so are no roots. */
  readonly linked = new Set<string>();
  readonly budget: TemplateBudget;
  readonly templates: Templates;
  private readonly addresses = new Addresses();
  private readonly reported = new Set<string>();

  constructor(
    private readonly wants: Wants,
    open: (path: string) => Opened | undefined,
    private readonly allowance: Allowance,
    private readonly level?: DeploymentLevel,
  ) {
    this.budget = new TemplateBudget(allowance.budget);
    this.templates = new Templates(open, this.budget);
  }

  read(deployed: DeployedTemplate, parent: ResourceInstance | null): void {
    const setting = { ...deployed, parent, doubt: parent?.doubt ?? null, isInline: true };
    this.attempt(deployed.template.place(), () => this.readTemplate(setting));
  }

  report(message: string, place: Place): void {
    const key = JSON.stringify([message, place]);
    if (!this.reported.has(key)) this.problems.push({ message, place });
    this.reported.add(key);
  }

  keep(resource: ResourceInstance): void {
    this.resources.push(resource);
    this.allowance.count(resource);
  }

  /** For one more instance. Where there is none, that is reported. */
  hasRoomFor(place: Place): boolean {
    const refusal = this.allowance.end ?? this.allowance.refusalOf(1);
    if (refusal) this.report(`This was not read in full. ${refusal}`, place);
    return !refusal;
  }

  attempt(place: Place, work: () => void): void {
    if (this.budget.isSpent) return;
    try {
      this.budget.deeper(work);
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      this.report(`This was not read in full. ${error.message}`, place);
    }
  }

  private readTemplate(setting: Setting): void {
    const { template } = setting;
    const content = template.content();
    if (content instanceof Unknown)
      this.report(`This template is unknown. ${content.reason}`, template.place());
    else if (!child(template, 'resources'))
      this.report('This template has no "resources".', template.place());
    else this.readList(template, setting);
  }

  private readList(owner: TemplateValue, setting: Setting): void {
    const holder = writtenAt(owner, 'resources', setting.scope);
    const content = holder?.content() ?? null;
    if (!holder || content === null) return;
    if (!isItems(content) && !(content instanceof Members)) {
      const why = content instanceof Unknown ? content.reason : 'They must be an array or an object.';
      return this.report(`These resources were not read. ${why}`, holder.place());
    }
    for (const [key, written] of isItems(content) ? content.entries() : content.entries)
      this.attempt(written.place(), () => this.readDeclaration(holder, key, written, setting));
  }

  private readDeclaration(
    holder: TemplateValue,
    key: JsonKey,
    written: TemplateValue,
    setting: Setting,
  ): void {
    const declared = expand(written, setting.scope);
    const ownType = textAt(declared, 'type')?.replace(/@.*|\/$/, '');
    if (ownType === undefined)
      return this.report('The type of this resource is not known, so it was not read.', written.place());
    const outer = hasNamespace(ownType) ? undefined : setting.outer;
    const type = outer ? `${outer.type}/${ownType}` : ownType;
    const isDeployment = isDeploymentType(type);
    if (!isDeployment && !isOldExtension(type) && !this.wants('arm', type) && !child(written, 'resources'))
      return;

    for (const { scope, index } of copiesOf(written, setting.scope)) {
      if (!this.hasRoomFor(written.place())) return;
      const resource = expand(written, scope);
      const name = ownNameOf(resource);
      const identity = identityOf(type, outer ? joinText([outer.name, '/', name]) : name);
      const isDeployed = child(resource, 'existing')?.content() !== true && conditionOf(resource);
      const inherited = index instanceof Unknown ? index : setting.doubt;
      const own = {
        ...setting,
        scope,
        doubt: graverDoubt(isDeployed instanceof Unknown ? isDeployed : null, inherited),
      };
      const describe = (): ResourceInstance =>
        this.describe(declaredAs({ holder, key, written, scope, name, index }, resource, identity, own));
      if (isDeployment) this.readDeployment(written, isDeployed ? describe() : undefined, own);
      else if (isDeployed && this.wants('arm', identity.type)) this.keep(describe());
      // A condition does not pass to child resources.
      this.readList(written, { ...own, doubt: inherited, outer: identity });
    }
  }

  describe({ resource, identity, entries, isNested, ...rest }: DeclaredResource): ResourceInstance {
    const { type, name } = identity;
    const { parent } = rest;
    const shown = entries.filter(([key]) => !(isDeploymentType(type) && /^properties$/i.test(key)));
    return {
      ...rest,
      kind: 'arm',
      ...(!parent && this.level && { templateLevel: this.level }),
      type,
      address: this.addresses.claim(`${parent ? `${parent.address}/` : ''}${type}/${withGaps(name, '?')}`),
      body: { ...identity, ...objectOf(shown, this.budget) },
      ignoredChanges: [],
      placeOf: (path) => placeIn(resource, path),
      whyFixed: (path) => whyFixedAt(resource, path),
      assign: (path, json) => (editor) => {
        const isOwnName = isNested && path.length === 1 && /^name$/i.test(String(path[0]));
        assignIn(
          editor,
          resource,
          path,
          isOwnName && typeof json === 'string' ? json.replace(/.*\//, '') : json,
        );
      },
    };
  }

  /** Without `parent` the deployment is switched off, and only its link is noted. */
  private readDeployment(
    written: TemplateValue,
    parent: ResourceInstance | undefined,
    setting: Setting,
  ): void {
    const { path, nested } = this.templates.deployedBy(written, setting);
    if (path) this.linked.add(path);
    if (!parent) return;
    const opened = nested();
    if ('problem' in opened) return this.report(opened.problem.message, opened.problem.place);
    this.readTemplate({ ...opened, parent, doubt: setting.doubt, isInline: opened.files === setting.files });
  }
}
