-- shop PASSES CHECKS: prices each order PASSES times and checks it CHECKS times. The two numbers
-- stand for the changes that commits would make.
module Main (main) where

import Control.Monad (forM_)
import Shop.Orders
import Shop.Report
import System.Environment (getArgs)

main :: IO ()
main = do
  [passes, checks] <- map read <$> getArgs
  forM_ [1 .. 60] $ \day -> do
    let orders = map parse (generate day)
    print (validate checks orders, price passes orders, length (render (rank (group orders))))
