// The pages load uPlot as a plain script. The package is here only for its types.
import 'uplot';
