import { loginAttemptsView } from '@parapet/api-client';
import { listingWithCountries } from '../listing';

// No command takes an attempt's id.
export const listAttempts = listingWithCountries(loginAttemptsView, loginAttemptsView.columns);
