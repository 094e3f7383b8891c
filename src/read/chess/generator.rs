//! The settings of the random tournament generator, as JaVaFo and bbpPairings take them: `Key=Value` on each line.

use crate::chess::swiss::generator::GeneratorOptions;
use crate::input::{Source, chess_value, text, value};
use crate::model::names::{key, quoted};
use crate::model::{Error, Notes, Result};

pub fn options(source: &Source) -> Result<GeneratorOptions> {
    source.parse(&mut Notes::default(), |bytes, _| {
        let (mut options, mut allocated_bye) = (GeneratorOptions::default(), None);
        for (line, number) in text::lines(bytes)?
            .lines()
            .map(str::trim)
            .zip(1..)
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        {
            let (name, text) = line.split_once('=').ok_or_else(|| Error::at(number, "write it as PlayersNumber=40"))?;
            let count = || {
                value::whole(text.trim(), 0, 1_000_000)
                    .map(|count| Some(count as u32))
                    .map_err(|error| error.on_line(number))
            };
            let points = || chess_value::points(text.trim()).map_err(|error| error.on_line(number));
            let scoring = &mut options.scoring;
            match key(name).as_str() {
                "playersnumber" => options.players = count()?,
                "roundsnumber" => options.rounds = count()?,
                "forfeitrate" => options.forfeit_rate = count()?,
                "retiredrate" => options.retired_rate = count()?,
                "halfpointbyerate" => options.half_point_bye_rate = count()?,
                "drawpercentage" => options.draw_percentage = count()?,
                "highestrating" => options.highest_rating = count()?,
                "lowestrating" => options.lowest_rating = count()?,
                "pointsforwin" => scoring.win = points()?,
                "pointsfordraw" => scoring.draw = points()?,
                "pointsforloss" => scoring.loss = points()?,
                "pointsforzpb" => scoring.zero_bye = points()?,
                "pointsforforfeitloss" => (scoring.forfeit_loss, scoring.zero_bye) = (points()?, points()?),
                "pointsforpab" => allocated_bye = Some(points()?),
                _ => {
                    return Err(Error::at(
                        number,
                        format!("{} is not a setting of the generator", quoted(name.trim())),
                    ));
                }
            }
        }
        options.scoring.allocated_bye = allocated_bye.unwrap_or(options.scoring.win);
        Ok(options)
    })
}
