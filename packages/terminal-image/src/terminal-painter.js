// The child process. It and its imports are type-checked JavaScript, so that Node can also start it from src/.
import { readCells } from "./cells.js";
import { drawCells, registerFonts } from "./draw.js";

/**
 * @typedef {object} Job
 * @property {string} text
 * @property {number} cols
 * @property {number} rows
 * @property {boolean} fitsText Narrows the picture to the longest row.
 * @property {{ x: number, y: number } | null} cursor
 * @property {number} fontSize
 */

const MIN_FITTED_COLUMNS = 40;

/** @param {Job} job */
async function paint(job) {
  const cells = await readCells(job.text, job.cols, job.rows);
  const cols = job.fitsText
    ? cells.reduce((most, cell) => Math.max(most, cell.x + cell.width), MIN_FITTED_COLUMNS)
    : job.cols;
  return drawCells(cells, { ...job, cols });
}

registerFonts();
process.on("message", (job) => {
  paint(/** @type {Job} */ (job)).then(
    (png) => process.send?.({ png }),
    (error) => process.send?.({ problem: String(error) }),
  );
});
