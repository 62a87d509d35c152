// The report has no script. This makes its style sheet, which the server puts into the page.
import '../common/theme.css';
import './report.css';
