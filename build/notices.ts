// Gathers the licences of all that the bundles hold into one file, which ships beside the page.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import resourceFacts from '../shared/modules/lint/resource-facts.json' with { type: 'json' };
import { sortedBy } from '../shared/support/collections';
import zoneTable from '../shared/time/zone-table.json' with { type: 'json' };

const microsoftLicence = 'build/microsoft-licence.txt';
const listSuffix = '.licences.json';
const listSchema = z.array(
  z.object({ name: z.string(), version: z.string(), identifier: z.string(), text: z.string().optional() }),
);
type Library = z.infer<typeof listSchema>[number];
type Notice = readonly [title: string, ...paragraphs: string[]];

/** Vite's `build.license` option for one bundle. `writeNotices` gathers the lists and removes them. */
export const licenceListFor = (bundle: string): { fileName: string } => ({ fileName: bundle + listSuffix });

const read = (path: string): Promise<string> => readFile(path, 'utf8');

async function takeLibraries(): Promise<Library[]> {
  const libraries = new Map<string, Library>();
  for (const path of await glob(`dist/**/*${listSuffix}`)) {
    for (const library of listSchema.parse(JSON.parse(await read(path))))
      libraries.set(`${library.name} ${library.version}`, library);
    await rm(path);
  }
  return sortedBy([...libraries.values()], ({ name }) => name);
}

function missingLicence(name: string): Promise<string> {
  if (name === '@fluentui/react-icons') return read(microsoftLicence);
  throw new Error(`${name} is bundled but has no licence file. Supply its licence in build/notices.ts.`);
}

async function libraryNotice({ name, version, identifier, text }: Library): Promise<Notice> {
  return [
    `${name} ${version} (${identifier})`,
    ...(identifier.includes('MPL')
      ? [`It is bundled unmodified. Its source code is in the npm package ${name}@${version}.`]
      : []),
    text ?? (await missingLicence(name)),
  ];
}

/** The tables that `npm run generate:…` derives from other people's data. */
async function dataNotices(): Promise<Notice[]> {
  return [
    [
      `IANA Time Zone Database ${zoneTable.version} (public domain), through moment-timezone (MIT)`,
      await read('node_modules/moment-timezone/LICENSE'),
    ],
    [
      'Windows time zone names from the Unicode CLDR (Unicode-3.0)',
      await read('node_modules/cldr-core/LICENSE'),
    ],
    ['Azure resource types from Azure/bicep-types-az (MIT)', await read(microsoftLicence)],
    [
      `Facts about the Terraform provider azurerm ${resourceFacts.azurerm} (MPL-2.0)`,
      'The zone names that it accepts, its sensitive attributes and its resources\nwith tags, as the provider reports them.',
      'None of its code is included. Its source is at\nhttps://github.com/hashicorp/terraform-provider-azurerm.',
    ],
  ];
}

export async function writeNotices(): Promise<void> {
  const notices: Notice[] = [
    [
      'Patchwindow (MIT)',
      await read('LICENSE'),
      'It includes the data and libraries below. The desktop app also includes\nElectron and Chromium, whose licences are installed with it.',
    ],
    ...(await dataNotices()),
    ...(await Promise.all((await takeLibraries()).map(libraryNotice))),
  ];
  const sections = notices.map(([title, ...paragraphs]) =>
    [`${'='.repeat(80)}\n${title}`, ...paragraphs.map((paragraph) => paragraph.trim())].join('\n\n'),
  );
  await writeFile('dist/page/notices.txt', `${sections.join('\n\n')}\n`);
}
