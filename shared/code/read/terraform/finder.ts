import { isPolicy, roleOf } from '../../dialects/recognise';
import type { ResourceInstance, Wants } from '../../resource-instance';
import { assignInBody, placeInBody, whyFixedInBody } from '../../write/terraform/body-edits';
import { duplication, removal } from '../../write/terraform/instance-edits';
import { opened } from '../../write/terraform/trace';
import { operation } from '../../write/terraform/writes';
import { armTypeOf, asArm } from './azapi';
import { type BlockBody, stepsOfABlock, type Settle } from './body';
import { firstLabelOf, sourceOf, type Configuration } from './configuration';
import { isArmDeployment, isDeployment, readDeployment } from './deployments';
import { placeIn, siteAt } from './documents';
import { hasInlineLinks, inlineLinksOf, linkArguments, linkType } from './inline-links';
import type { BlockInstance, ModuleInstance } from './instance';
import { ignoredChangesOf, replacingOf } from './lifecycle';
import { overTime } from './over-time';
import { providerGivenBy, providerOf } from './providers';
import type { Section } from './section';
import { isAzapi, mayBeWanted } from './survey';
import { datumOf, blameOf } from './unknowns';

/** As many as the limits allow. */
function* instancesOf(module: ModuleInstance, section: Section): Generator<BlockInstance> {
  const { evaluation } = module;
  const { file, block } = section;
  const instances = evaluation.allowance.end ? [] : module.instancesOf(section);
  if (block.type === 'resource')
    evaluation.allowance.expect('terraform', firstLabelOf(section), instances.length);
  for (const instance of instances) {
    if (evaluation.allowance.end) break;
    evaluation.spend(stepsOfABlock, siteAt(file, block));
    yield instance;
  }
  const { end } = evaluation.allowance;
  if (end) evaluation.report(`This was not read in full. ${end}`, placeIn(file, block));
}

const settlingOf =
  ({ module, departure }: BlockInstance): Settle =>
  (read) =>
    overTime(module.evaluation.clock, read, departure?.from);

/** A policy's parameters are JSON in a string, in which the schedule's ID is a reference. */
function withParameters(resource: ResourceInstance, body: BlockBody): ResourceInstance {
  const written = body.value('parameters');
  return written
    ? { ...resource, body: { ...resource.body, parameters: datumOf(opened(written), resource.placeOf([])) } }
    : resource;
}

/** Goes through the instances of a root that are wanted, or that lead to such. */
export class Finder {
  readonly resources: ResourceInstance[] = [];

  constructor(
    private readonly wants: Wants,
    private readonly reaching: ReadonlySet<Configuration>,
    /** The root's files whose schedules are of no interest. Other files can still refer to them. */
    private readonly skipped: readonly string[],
    /** The only arguments of a wanted resource that are worked out. */
    private readonly only?: readonly string[],
  ) {}

  private readonly isWanted = (resource: Section): boolean => mayBeWanted(resource, this.wants);

  visit(module: ModuleInstance, parent: ResourceInstance | null): void {
    const { configuration } = module;
    const isRead = ({ file }: Section): boolean => parent !== null || !this.skipped.includes(file.path);
    for (const resource of configuration.resources.filter(this.isWanted).filter(isRead))
      for (const instance of instancesOf(module, resource)) this.visitResource(instance, parent);
    for (const call of configuration.calls.filter(isRead)) {
      const isWanted = this.wants('module', sourceOf(call));
      const callee = module.calleeOf(call);
      // The code of our own Wrapper works its start out from the clock. Its inputs say the same for certain.
      const isOwnWrapper = roleOf('module', sourceOf(call)) === 'own-wrapper';
      const leadsOn = callee !== undefined && this.reaching.has(callee) && !isOwnWrapper;
      for (const instance of isWanted || leadsOn ? instancesOf(module, call) : []) {
        const resource = this.foundFor(instance, sourceOf(call), parent, isWanted);
        if (isWanted) this.keep(Object.assign(resource, { isAtHand: callee !== undefined }), module);
        const child = leadsOn && module.childOf(instance);
        if (child) this.visit(child, resource);
      }
    }
  }

  private keep(resource: ResourceInstance, { evaluation }: ModuleInstance): void {
    this.resources.push(resource);
    evaluation.allowance.count(resource);
  }

  private visitResource(instance: BlockInstance, parent: ResourceInstance | null): void {
    const { body, module } = instance;
    const type = firstLabelOf(body.section);
    const isWanted = this.wants('terraform', type);
    const resource = this.foundFor(instance, type, parent, isWanted);
    const report = (message: string): void => module.evaluation.report(message, resource.placeOf([]));
    if (isWanted) this.keep(isPolicy(resource) ? withParameters(resource, body) : resource, module);
    if (hasInlineLinks(body.section) && this.wants('terraform', linkType))
      this.resources.push(...inlineLinksOf(this.foundFor(instance, type, parent, true, linkArguments)));
    const armType = isAzapi(type) ? armTypeOf(body.value('type')) : undefined;
    if (isDeployment(type) || isArmDeployment(armType ?? '')) {
      const inside = readDeployment(resource, body, this.wants, module.evaluation.allowance);
      for (const each of inside.resources) this.resources.push(each);
      for (const { message, place } of inside.problems) module.evaluation.report(message, place);
    }
    if (!isAzapi(type)) return;
    if (armType === undefined) report(`The type of ${resource.address} is not known, so it is not read.`);
    else if (!this.wants('arm', armType)) return;
    else if (type === 'azapi_resource')
      this.keep(asArm(resource, body, armType, settlingOf(instance)), module);
    else report(`${resource.address} changes a resource that is made elsewhere. Its changes are not shown.`);
  }

  private foundFor(
    instance: BlockInstance,
    type: string,
    parent: ResourceInstance | null,
    isWanted: boolean,
    only = this.only,
  ): ResourceInstance {
    const { address, body, doubt, departure } = instance;
    const settle = settlingOf(instance);
    // A wanted body's problems and files belong to this read. Any other may have many inputs that nothing needs.
    let data = isWanted ? body.data(only, settle) : undefined;
    const given = body.section.block.type === 'module' && providerGivenBy(instance);
    return {
      kind: body.section.block.type === 'module' ? 'module' : 'terraform',
      type,
      address,
      parent,
      get body() {
        return (data ??= body.data(undefined, settle));
      },
      doubt: doubt ? blameOf(doubt, placeInBody(body, [])) : (departure ?? null),
      ...(body.section.block.type === 'resource' && { provider: providerOf(instance) }),
      ...(given && { provider: given }),
      ignoredChanges: ignoredChangesOf(body.section),
      replacing: replacingOf(body.section),
      placeOf: (path) => placeInBody(body, path),
      assign: (path, value) => operation(() => assignInBody(body, path, value)),
      whyFixed: (path) => whyFixedInBody(body, path),
      remove: () => operation(() => removal(instance, this.isWanted)),
      duplicate: (label) => operation(() => duplication(instance, label, this.isWanted)),
    };
  }
}
