/** The model averages each weekday over this many weeks. */
export const FORECAST_WEEKS = 8;
/** The share of outcomes that the interval aims to hold. */
export const FORECAST_INTERVAL = 0.8;
/** How far from the usual volume a forecast must be to read High or Low. */
export const FORECAST_MARGIN = 0.25;
