import { useState, type ReactElement } from 'react';
import { removeWithDependants } from '../../../../shared/modules/design/arguments';
import { Section } from '../../../components/field';
import { cardOf } from '../../../store/views/module-view';
import { AddButton } from '../controls/buttons';
import { Card } from '../controls/card';
import type { TabProps } from '../props';
import { CallForm } from './call-form';
import { InheritedFloors, InheritedTags } from './inherited';
import { NewBrickDialog } from './new-brick-dialog';
import { WireGraph } from './wire-graph';

export function BricksTab({ tree, module }: TabProps): ReactElement {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <Section title="Bricks" action={<AddButton onClick={() => setAdding(true)}>Add Brick</AddButton>}>
        {module.calls.length === 0 && (
          <p className="hint">
            This module calls no Brick yet. When you add one, its variables and outputs are added here too.
          </p>
        )}
        {module.calls.length > 1 && <WireGraph module={module} />}
        <div className="stack tight">
          {module.calls.map((call) => (
            <Card
              key={cardOf(call)}
              placed={call}
              title={`module.${call.name}`}
              summary={call.address.text}
              remove={() => removeWithDependants(module.folder, `module.${call.name}`)}
            >
              <CallForm tree={tree} module={module} call={call} />
            </Card>
          ))}
        </div>
        {isAdding && <NewBrickDialog tree={tree} module={module} onClose={() => setAdding(false)} />}
      </Section>
      {module.calls.length > 0 && (
        <>
          <InheritedFloors tree={tree} module={module} />
          <InheritedTags tree={tree} module={module} />
        </>
      )}
    </>
  );
}
