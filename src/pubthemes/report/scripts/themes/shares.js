// A theme's share of the papers, period by period.
import { store } from "#store/store.js";
import { columns } from "#ui/charts.js";
import { number, percent, span, sum } from "#ui/format.js";

function perPeriod(perYear) {
  const { years, trends } = store.review;
  return trends.periods.map(([first, last]) =>
    sum(perYear.filter((_, at) => years[at] >= first && years[at] <= last)),
  );
}

export function shareChart(theme, selection, top, axis) {
  const { trends, allPerYear } = store.review;
  selection.perPeriod ??= perPeriod(selection.filtered ? selection.perYear() : allPerYear);
  const items = perPeriod(selection.perYear([theme])).map((count, period) => {
    const total = selection.perPeriod[period];
    const value = count / (total || 1);
    const share = `${percent(value)} (${number(count)} of ${number(total)})`;
    return { value, text: `${span(...trends.periods[period])}: ${share}` };
  });
  return columns(items, top, axis);
}
