export const REGIONS = ['europe', 'americas', 'middle_east', 'asia', 'africa', 'oceania'] as const;
export type Region = (typeof REGIONS)[number];

export const REGION_LABELS: Record<Region, string> = {
  europe: 'Europe',
  americas: 'Americas',
  middle_east: 'Middle East',
  asia: 'Asia',
  africa: 'Africa',
  oceania: 'Oceania',
};

/** ISO 3166-1 alpha-2, and XK for Kosovo. Antarctica is in none. */
const COUNTRIES: Record<Region, string> = {
  europe:
    'AD AL AT AX BA BE BG BY CH CY CZ DE DK EE ES FI FO FR GB GG GI GR HR HU IE IM IS IT JE LI LT LU LV MC MD ME MK MT NL NO PL PT RO RS RU SE SI SJ SK SM UA VA XK',
  americas:
    'AG AI AR AW BB BL BM BO BQ BR BS BV BZ CA CL CO CR CU CW DM DO EC FK GD GF GL GP GS GT GY HN HT JM KN KY LC MF MQ MS MX NI PA PE PM PR PY SR SV SX TC TT US UY VC VE VG VI',
  middle_east: 'AE BH EG IL IQ IR JO KW LB OM PS QA SA SY TR YE',
  asia: 'AF AM AZ BD BN BT CN GE HK ID IN JP KG KH KP KR KZ LA LK MM MN MO MV MY NP PH PK SG TH TJ TL TM TW UZ VN',
  africa:
    'AO BF BI BJ BW CD CF CG CI CM CV DJ DZ EH ER ET GA GH GM GN GQ GW IO KE KM LR LS LY MA MG ML MR MU MW MZ NA NE NG RE RW SC SD SH SL SN SO SS ST SZ TD TF TG TN TZ UG YT ZA ZM ZW',
  oceania: 'AS AU CC CK CX FJ FM GU HM KI MH MP NC NF NR NU NZ PF PG PN PW SB TK TO TV UM VU WF WS',
};

export function regionOf(country: string): Region | null {
  return REGIONS.find((region) => COUNTRIES[region].split(' ').includes(country)) ?? null;
}

/** `america` and `americas` are one region, as are `middle-east` and `middle_east`. */
export function parseRegion(written: string): Region | null {
  const name = written.trim().toLowerCase().replace(/[- ]/g, '_');
  return REGIONS.find((region) => region === (name === 'america' ? 'americas' : name)) ?? null;
}
