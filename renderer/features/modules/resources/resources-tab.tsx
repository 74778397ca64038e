import { useState, type ReactElement } from 'react';
import { azapiResourcesOf } from '../../../../shared/modules/azapi/resource';
import {
  ignoredChangesOf,
  removeWithDependants,
  setIgnoredChanges,
} from '../../../../shared/modules/design/arguments';
import { codeIn } from '../../../../shared/modules/design/blocks';
import {
  addTimeoutsAsTheyAre,
  removeTimeouts,
  timeoutsFromVariables,
} from '../../../../shared/modules/design/timeouts';
import type { Module, Resource } from '../../../../shared/modules/tree/module';
import { timeoutActions } from '../../../../shared/modules/tree/principles';
import { FormRow, Section } from '../../../components/field';
import { useResourceSchema } from '../../../store/terraform/fetched';
import { cardOf } from '../../../store/views/module-view';
import { AddButton, Tick } from '../controls/buttons';
import { Card } from '../controls/card';
import { linesOf, LiveInput } from '../controls/live-input';
import type { TabProps } from '../props';
import { AzapiForm } from './azapi-form';
import { BlockForm } from './block-form';
import { NewResourceDialog } from './new-resource-dialog';

function ResourceForm({
  module,
  resource,
}: {
  readonly module: Module;
  readonly resource: Resource;
}): ReactElement {
  const schema = useResourceSchema(resource.type);
  const isManaged = module.resources.includes(resource);
  const actions = timeoutActions.filter((action) => schema?.timeouts.includes(action) ?? true);
  return (
    <>
      <BlockForm module={module} holder={resource} label="" fields={isManaged ? schema?.fields : undefined} />
      {isManaged && (
        <>
          <FormRow
            label="Ignore changes"
            hint="List the arguments that a policy or a pipeline changes, one on each line. Terraform then leaves them alone."
          >
            <LiveInput
              isCode
              label="Ignore changes"
              lines={1}
              placeholder={'tags["cost_center"]'}
              value={ignoredChangesOf(resource).join('\n')}
              write={(text) => setIgnoredChanges(resource, linesOf(text))}
            />
          </FormRow>
          {actions.length > 0 && (
            <FormRow
              label="Timeouts"
              hint="Use this for a resource that takes over five minutes to create. Change the default times on the Variables tab."
            >
              <Tick
                label={`Set from the variables ${module.purpose}_timeout_…`}
                fullLabel="Timeouts from variables"
                checked={timeoutsFromVariables(module, resource).length > 0}
                write={(has) =>
                  has ? addTimeoutsAsTheyAre(module, resource, actions) : removeTimeouts(module, resource)
                }
              />
            </FormRow>
          )}
        </>
      )}
      {azapiResourcesOf(module).includes(resource) && <AzapiForm module={module} resource={resource} />}
    </>
  );
}

export function ResourcesTab({ module }: TabProps): ReactElement {
  const [isAdding, setAdding] = useState(false);
  const resources = [...module.resources, ...module.dataSources];
  return (
    <Section title="Resources" action={<AddButton onClick={() => setAdding(true)}>Add resource</AddButton>}>
      {resources.length === 0 && (
        <p className="hint">
          This module has no resources yet. Add one from a provider, and choose the arguments that become
          variables.
        </p>
      )}
      <div className="stack tight">
        {resources.map((resource) => {
          const repetition = codeIn(resource, 'for_each');
          return (
            <Card
              key={cardOf(resource)}
              placed={resource}
              title={resource.address}
              summary={repetition && `for_each = ${repetition}`}
              remove={() => removeWithDependants(module.folder, resource.address)}
            >
              <ResourceForm module={module} resource={resource} />
            </Card>
          );
        })}
      </div>
      {isAdding && <NewResourceDialog module={module} onClose={() => setAdding(false)} />}
    </Section>
  );
}
