import './studio/page.css';
import { preferredLanguage, saveLanguage } from './preferences.ts';
import './studio/studio.ts';

const asked = new URLSearchParams(location.search).get('lang');
if (asked === 'en' || asked === 'ja') saveLanguage(asked);
document.documentElement.lang = asked === 'en' || asked === 'ja' ? asked : preferredLanguage();
