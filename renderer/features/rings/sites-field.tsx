import { Button } from '@fluentui/react-components';
import { Dismiss16Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { WrittenSite } from '../../../shared/programme/rings/sites';
import { commonRegions } from '../../../shared/schedule/azure-names';
import { regionSeparators } from '../../../shared/schedule/regions';
import { FormRow } from '../../components/field';
import { IconButton } from '../../components/icon-button';
import { TokenInput } from '../../components/token-input';
import { ZonePicker } from '../schedules/form/zone-picker';

interface Props {
  readonly sites: readonly WrittenSite[];
  readonly onChange: (sites: readonly WrittenSite[]) => void;
}

export function SitesField({ sites, onChange }: Props): ReactElement {
  const isOnly = sites.length === 1;
  return (
    <FormRow label="Time zones">
      {sites.map((site, index) => (
        <div key={index} className="pair" role="group" aria-label={`Zone ${index + 1}`}>
          <ZonePicker value={site.zone} onChange={(zone) => onChange(sites.with(index, { ...site, zone }))} />
          <TokenInput
            label="Regions"
            values={site.regions}
            placeholder={isOnly ? 'In every Azure region' : 'Its Azure regions, such as westeurope'}
            suggestions={commonRegions}
            separators={regionSeparators}
            onChange={(regions) => onChange(sites.with(index, { ...site, regions }))}
          />
          <IconButton
            label={`Remove zone ${index + 1}`}
            icon={<Dismiss16Regular />}
            disabled={isOnly}
            onClick={() => onChange(sites.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div>
        <Button size="small" onClick={() => onChange([...sites, { zone: '', regions: [] }])}>
          Add a time zone
        </Button>
      </div>
    </FormRow>
  );
}
