import { Injectable } from '@nestjs/common';
import { GeoIp } from '../../../platform/geo/geo-ip';
import type { DemoPart } from '../demo-part';

const VILLAINS_NETWORK = '203.0.113.';
// Spread over the regions, and meant as no comment on any country.
const COUNTRIES = ['NL', 'US', 'SG', 'DE', 'BR', 'AE', 'US', 'AU', 'NL', 'ZA', 'FR'];

/** Reserved addresses are in no country, so the demo makes some up for its villains. */
@Injectable()
export class DemoCountries implements DemoPart {
  constructor(private readonly geoIp: GeoIp) {}

  open(): Promise<void> {
    this.geoIp.standIn = (address) =>
      address.startsWith(VILLAINS_NETWORK)
        ? (COUNTRIES[Number(address.slice(VILLAINS_NETWORK.length)) % COUNTRIES.length] ?? null)
        : null;
    return Promise.resolve();
  }
}
