//! A log's timestamps as milliseconds that never run backwards.

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// Measures elapsed time from the time of day alone, because older logs have no year and their dates cannot be
/// subtracted.
#[derive(Default)]
pub(super) struct Clock {
    time_of_day: Option<i64>,
    elapsed: i64,
}

impl Clock {
    pub(super) fn advance(&mut self, stamp: &str) -> Option<i64> {
        let now = time_of_day(stamp)?;
        let step = (now - self.time_of_day.unwrap_or(now)).rem_euclid(DAY);
        // A step back of less than a minute is a line out of order, and leaves the clock as it is. A larger one is
        // taken for the next day.
        let is_slightly_out_of_order = step > DAY - MINUTE;
        if !is_slightly_out_of_order {
            self.elapsed += step;
            self.time_of_day = Some(now);
        }
        Some(self.elapsed)
    }
}

fn time_of_day(stamp: &str) -> Option<i64> {
    let below = |text: &str, limit: u8| text.parse::<u8>().ok().filter(|&number| number < limit).map(i64::from);
    let (_, time) = stamp.split_once(' ').filter(|(date, _)| date.contains('/'))?;
    // The game writes a zone east of UTC with no sign, straight after the three digits of the milliseconds.
    let zone_start = time.find(['+', '-']).or_else(|| time.find('.').map(|point| point + 4));
    let (time, zone) = zone_start.and_then(|start| time.split_at_checked(start)).unwrap_or((time, ""));
    let (hours, rest) = time.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.0..61.0).contains(seconds))?;
    let local = below(hours, 24)? * HOUR + below(minutes, 60)? * MINUTE + (seconds * 1000.0).round() as i64;
    let (zone_hours, zone_minutes) = zone.split_once(':').unwrap_or((zone, "0"));
    let zone_hours = if zone.is_empty() { 0.0 } else { zone_hours.parse::<f64>().ok().filter(|h| h.abs() < 24.0)? };
    let offset = (zone_hours.abs() * HOUR as f64) as i64 + below(zone_minutes, 60)? * MINUTE;
    Some(if zone.starts_with('-') { local + offset } else { local - offset })
}
