import { child, entriesOf, type NamedValue } from '../../../evaluate/arm/value';
import { computed } from '../../../evaluate/bicep/evaluate';
import { Unknown } from '../../../evaluate/datum';
import { graverDoubt } from '../../../evaluate/timeline';
import { isDeployable, nestedIn, type Deployable } from '../../../syntax/bicep/syntax';
import type { ResourceInstance, Wants } from '../../resource-instance';
import { isDeploymentType, nestedArguments, targetOf } from '../arm/nested';
import type { Copy } from './copies';
import { BicepDeployment, type BicepReading, type OpenedModule } from './deployment';
import { isRemote } from './files';
import { Survey } from './survey';
import { duplicateCopy, removeCopy } from './whole-copies';

/** These steer the deployment, or are given in full, and so are not copied into a body. */
const directives = /^(name|parent|scope|dependsOn|params)$/i;

interface Setting {
  readonly deployment: BicepDeployment;
  readonly parent: ResourceInstance | null;
  readonly doubt: Unknown | null;
}

function entriesFor(copy: Copy): NamedValue[] {
  const entries = entriesOf(copy.body).filter(([key]) => !directives.test(key));
  if (copy.declaration.kind === 'resource' || copy.scopeId === undefined) return entries;
  const { subscription, group } = copy.target;
  return Object.entries({ subscriptionId: subscription, resourceGroup: group }).flatMap(
    ([key, text]): NamedValue[] => (text === undefined ? [] : [[key, computed(text, copy.place)]]),
  );
}

/** Gathers the wanted resources of a Bicep file and its modules, as those of the template that it builds to. */
export class BicepResources {
  private readonly survey: Survey;

  constructor(
    private readonly reading: BicepReading,
    private readonly wants: Wants,
  ) {
    this.survey = new Survey(reading.files, wants);
  }

  read(module: OpenedModule, parent: ResourceInstance | null): void {
    const { reader } = this.reading;
    if ('problem' in module) return reader.report(module.problem.message, module.problem.place);
    if (!(module instanceof BicepDeployment)) return reader.read(module, parent);
    const setting = { deployment: module, parent, doubt: parent?.doubt ?? null };
    for (const declaration of module.document.file.declarations.filter(isDeployable))
      this.readDeclaration(declaration, () => module.copiesOf(declaration), setting);
  }

  private readDeclaration(
    declaration: Deployable,
    copies: () => Copy[],
    setting: Setting,
    outer?: Copy,
  ): void {
    const { reader, restored } = this.reading;
    const { document } = setting.deployment;
    const mayBeRestored =
      declaration.kind === 'module' && (!isRemote(declaration.source) || declaration.source in restored);
    // The survey cannot see into a restored module, nor so into any module that may call one.
    const isWorthIt =
      (mayBeRestored && Object.keys(restored).length > 0) ||
      this.survey.leadsOn(document, declaration, outer?.type);
    if (!isWorthIt) return;
    reader.attempt(document.placeAt(declaration.nameStart), () => {
      for (const copy of copies()) {
        if (!reader.hasRoomFor(copy.place)) return;
        const { isDeployed, round } = copy;
        const inherited = round?.index instanceof Unknown ? round.index : setting.doubt;
        const doubt = graverDoubt(isDeployed instanceof Unknown ? isDeployed : null, inherited);
        if (isDeployed) this.readCopy(copy, { ...setting, doubt });
        // Unlike in a template, a condition passes to the resources that are nested in it.
        if (isDeployed || declaration.isExisting)
          for (const nested of nestedIn(declaration))
            this.readDeclaration(nested, () => copy.copiesIn(nested), { ...setting, doubt }, copy);
      }
    });
  }

  private readCopy(copy: Copy, setting: Setting): void {
    const { reader } = this.reading;
    const { declaration, type } = copy;
    if (declaration.kind === 'module') {
      const module = setting.deployment.moduleOf(copy);
      const isHarmless =
        'problem' in module && !this.survey.leadsOn(setting.deployment.document, declaration);
      if (!isHarmless) this.read(module, this.describe(copy, setting));
    } else if (isDeploymentType(type)) this.readInline(copy, setting);
    else if (this.wants('arm', type)) reader.keep(this.describe(copy, setting));
  }

  /** A deployment that is written as a resource, with a template in JSON's terms. */
  private readInline(copy: Copy, setting: Setting): void {
    const { reader } = this.reading;
    const properties = child(copy.body, 'properties');
    const template = child(properties, 'template');
    if (!properties || !template)
      return reader.report(
        'The template of this deployment was not read. It is not in this file.',
        copy.place,
      );
    const deployed = reader.templates.deploy(
      template,
      nestedArguments(properties),
      [],
      targetOf(copy.body, copy.target),
    );
    reader.read(deployed, this.describe(copy, setting));
  }

  private describe(copy: Copy, { deployment, parent, doubt }: Setting): ResourceInstance {
    const { declaration, type, name, scopeId } = copy;
    const made = deployment.document.file.declarations.filter(
      (each) => isDeployable(each) && !each.isExisting,
    );
    // A module that exists for one resource goes, and is copied, with it.
    const call =
      made.length === 1 && made[0] === declaration && !copy.round && nestedIn(declaration).length === 0
        ? parent
        : null;
    return this.reading.reader.describe({
      resource: { ...copy.body, place: () => copy.place },
      identity: {
        type,
        name,
        ...(declaration.kind === 'resource' && scopeId !== undefined && { scope: scopeId }),
      },
      entries: entriesFor(copy),
      isNested: name !== copy.ownName,
      parent,
      doubt,
      remove: call?.remove ?? (() => (editor) => removeCopy(editor, copy)),
      duplicate: call?.duplicate ?? ((label) => (editor) => duplicateCopy(editor, copy, label)),
    });
  }
}
