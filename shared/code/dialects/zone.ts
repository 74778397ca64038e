import { setTo } from '../../diagnostics/finding';
import type { Reader } from '../../project/read/values';
import { invalid, known, valueOf, type Field } from '../../schedule/field';
import { quoted } from '../../support/words';
import type { Zone } from '../../time/zone';
import { automationNameOf, findZone, suggestZone, windowsNameOf } from '../../time/zone-names';

/** The names that a dialect takes for a zone. */
interface Naming {
  readonly accepts: (text: string, zone: Zone) => boolean;
  readonly nameOf: (zone: Zone) => string;
  readonly advice: string;
}

const windowsAdvice = 'A maintenance configuration takes a Windows name, such as W. Europe Standard Time.';

export const namings = {
  windows: {
    accepts: (text, zone) => text.toLowerCase() === windowsNameOf(zone).toLowerCase(),
    nameOf: windowsNameOf,
    advice: windowsAdvice,
  },
  exactWindows: {
    accepts: (text, zone) => text === windowsNameOf(zone),
    nameOf: windowsNameOf,
    advice: windowsAdvice,
  },
  azurermList: {
    accepts: (text, zone) => text === automationNameOf(zone),
    nameOf: automationNameOf,
    advice: 'azurerm_automation_schedule takes only the IANA names on its own list, such as Europe/Berlin.',
  },
  any: {
    accepts: () => true,
    nameOf: automationNameOf,
    advice: 'Use an IANA name (Europe/Berlin) or a Windows name (W. Europe Standard Time).',
  },
} as const satisfies Record<string, Naming>;

const zoneMeantBy = (text: string): Zone | undefined => findZone(text) ?? findZone(suggestZone(text) ?? '');

/** For a name that is refused, the zone that its fix leads to. */
export function likelyZone(field: Field<Zone>): Zone | undefined {
  return field.state === 'invalid' ? zoneMeantBy(field.text) : valueOf(field);
}

export function zoneReader({ accepts, nameOf, advice }: Naming): Reader<Zone> {
  return (text, origin) => {
    const zone = findZone(text);
    if (zone && accepts(text, zone)) return known(zone, origin);
    const meant = zoneMeantBy(text);
    const notZone =
      meant && /^[A-Z]{2,4}$/.test(text)
        ? 'is an abbreviation, which leaves open when the clocks change'
        : 'does not name a time zone';
    const fault = zone ? 'is not a name that is accepted here' : notZone;
    const reason = `${text ? `${quoted(text)} ${fault}` : 'No time zone is set'}. ${advice}`;
    return invalid(text, origin, reason, meant ? [setTo(`Use ${nameOf(meant)}`, origin, nameOf(meant))] : []);
  };
}
