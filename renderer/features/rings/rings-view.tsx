import { Button } from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { describeUnread } from '../../../shared/code/unread';
import { inProject } from '../../../shared/diagnostics/origin';
import { soakHoursLimit } from '../../../shared/programme/rings/order';
import { ringsDoNotPin, whatSoakTimeIs } from '../../../shared/programme/rings/wording';
import { Field } from '../../components/field';
import { Note } from '../../components/note';
import { NumberInput } from '../../components/number-input';
import { Page } from '../../components/page';
import { editProject } from '../../store/edit/project';
import { useProgramme } from '../../store/workspace/programme';
import { BuilderDialog } from './builder-dialog';
import { CycleTable } from './cycle-table';
import { RingFindings } from './ring-findings';
import { RingMembers } from './ring-members';
import { RingOrder } from './ring-order';
import '../../styles/rings.css';

function SoakField({ hours }: { readonly hours: number }): ReactElement {
  return (
    <Field path={['soakHours']} label="Soak time" hint={whatSoakTimeIs}>
      <div className="row">
        <NumberInput
          label="Soak time in hours"
          unit="hours"
          value={hours}
          min={0}
          max={soakHoursLimit - 1}
          onChange={(value) =>
            editProject([{ origin: inProject('soakHours'), value: value || undefined }], 'soakHours')
          }
        />
        hours
      </div>
    </Field>
  );
}

export function RingsView(): ReactElement {
  const programme = useProgramme();
  const unread = describeUnread(programme.inCode.roots);
  const [isBuilding, setBuilding] = useState(false);
  return (
    <Page
      title="Rings"
      tools={
        <>
          <span className="spacer" />
          <Button size="small" appearance="primary" icon={<Add16Regular />} onClick={() => setBuilding(true)}>
            Build rings…
          </Button>
        </>
      }
    >
      <div className="rings-layout">
        <div className="stack rings-settings">
          <RingOrder programme={programme} />
          <SoakField hours={programme.project?.file.soakHours ?? 0} />
          <RingMembers programme={programme} />
        </div>
        <div className="stack">
          <Note severity="info">{ringsDoNotPin}</Note>
          {unread && <Note severity="warning">{unread}</Note>}
          <RingFindings />
          <CycleTable programme={programme} />
        </div>
      </div>
      {isBuilding && <BuilderDialog programme={programme} onClose={() => setBuilding(false)} />}
    </Page>
  );
}
