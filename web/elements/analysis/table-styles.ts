import { css } from 'lit';

/** Rows of a name and its figures. */
export const tableStyles = css`
  table {
    width: 100%;

    border-collapse: collapse;
    font-size: 0.8125rem;
    font-variant-numeric: tabular-nums;
  }
  tr + tr {
    border-top: 1px solid var(--shade-line);
  }
  th {
    padding: 0.4rem 0;
    font-weight: 400;
    text-align: left;
  }
  td {
    width: 4.5rem;
    font-weight: 600;
    text-align: right;
  }
  td + td {
    color: var(--shade-muted);
    font-weight: 400;
  }
`;
