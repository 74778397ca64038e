import { Combobox, Option } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { unique } from '../../../../shared/support/collections';
import { formatOffset } from '../../../../shared/time/format';
import { offsetAt } from '../../../../shared/time/zone';
import { findZone, zoneChoices, zoneNamed, type ZoneChoice } from '../../../../shared/time/zone-names';
import { searchZones } from '../../../../shared/time/zone-search';
import { viewerZone } from '../../../store/derived';
import { useUi } from '../../../store/ui';

const mostShown = 60;

function choicesFor(query: string, current: string | undefined): ZoneChoice[] {
  if (query.trim()) return searchZones(query).slice(0, mostShown);
  return unique([current, viewerZone.name, 'UTC']).flatMap((name) =>
    zoneChoices.filter((choice) => choice.name === name),
  );
}

export function ZonePicker({
  value,
  onChange,
}: {
  readonly value: string;
  readonly onChange: (name: string) => void;
}): ReactElement {
  const now = useUi((state) => state.now);
  const [query, setQuery] = useState<string | null>(null);
  const [isOpen, setOpen] = useState(false);
  const current = findZone(value)?.name;
  const choices = choicesFor(query ?? '', current);
  return (
    <Combobox
      aria-label="Time zone"
      placeholder="City, IANA or Windows name"
      freeform
      open={isOpen}
      onOpenChange={(_, { open }) => setOpen(open)}
      positioning={{ autoSize: 'width' }}
      listbox={{ className: 'zone-list' }}
      value={query ?? value}
      selectedOptions={current ? [current] : []}
      onFocus={(event) => event.target.select()}
      onChange={(event) => {
        const typed = event.target.value;
        setQuery(typed);
        setOpen(true);
        // A whole IANA or Windows name counts as chosen, so that a save never misses it.
        const zone = /[/ ]|^utc$/i.test(typed.trim()) && findZone(typed);
        if (zone && zone.name !== current) onChange(zone.name);
      }}
      onBlur={() => setQuery(null)}
      onKeyDown={(event) => {
        const [first] = choices;
        const hasHighlight = event.currentTarget.getAttribute('aria-activedescendant');
        if (event.key !== 'Enter' || query === null || !first || hasHighlight) return;
        onChange(first.name);
        setQuery(null);
      }}
      onOptionSelect={(event, { optionValue }) => {
        // The control takes Tab for a choice, but passing through a field must change nothing.
        if (!optionValue || ('key' in event && event.key === 'Tab')) return;
        if (optionValue !== current) onChange(optionValue);
        setQuery(null);
      }}
    >
      {choices.map(({ name, windows }) => (
        <Option key={name} value={name} text={name}>
          <span className="zone-option">
            {name}
            <span className="muted small">
              UTC{formatOffset(offsetAt(zoneNamed(name), now))} · {windows}
            </span>
          </span>
        </Option>
      ))}
      {(choices.length === 0 || !query) && (
        <Option disabled>
          {query ? 'No zone matches. Try the capital, or the Windows name.' : 'Type to search all zones.'}
        </Option>
      )}
    </Combobox>
  );
}
