-- A shop whose clerks quote prices from a shared table. Half way through, a
-- new price list arrives, and it is read in while the table's lock is held.
module Main (main) where

import Control.Concurrent
import Control.Exception (bracket_, evaluate)
import Control.Monad (forM, forM_)
import Data.List (foldl', sort)
import qualified Data.IntMap.Strict as IntMap
import Debug.Trace (traceEventIO, traceMarkerIO)
import GHC.Conc (labelThread)

type Prices = IntMap.IntMap Int

timed :: String -> IO a -> IO a
timed name = bracket_ (traceEventIO ("START " ++ name)) (traceEventIO ("STOP " ++ name))

spawn :: String -> IO () -> IO (MVar ())
spawn name work = do
  done <- newEmptyMVar
  thread <- forkFinally work (\_ -> putMVar done ())
  labelThread thread name
  return done

priceList :: Int -> Prices
priceList edition = IntMap.fromList [(item, price item) | item <- [0 .. 9999]]
  where
    price item = foldl' (\p k -> (p * 31 + k) `mod` 9973) item [1 .. 200 + 4000 * edition]

quote :: Prices -> Int -> Int
quote prices order =
  sum (take 50 (sort [prices IntMap.! ((order * k) `mod` 10000) | k <- [1 .. size]]))
  where
    size = 2000 + (order * 7919) `mod` 6000

main :: IO ()
main = do
  myThreadId >>= \thread -> labelThread thread "main"
  table <- evaluate (priceList 0) >>= newMVar
  traceMarkerIO "open"
  clerks <- forM [1 .. 3] $ \clerk ->
    spawn ("clerk-" ++ show clerk) $
      forM_ [1 .. 60] $ \order -> do
        _ <- timed (show (clerk :: Int) ++ " quote") $ do
          prices <- readMVar table
          evaluate (quote prices (3 * order + clerk))
        threadDelay 10000
  importer <- spawn "importer" $ do
    threadDelay 350000
    timed "import" (modifyMVar_ table (\_ -> evaluate (priceList 1)))
  mapM_ takeMVar (importer : clerks)
